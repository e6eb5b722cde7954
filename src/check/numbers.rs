use super::Checker;
use super::reservations::has_misspelt_space;
use crate::diagnostic::catalogue::{MAGIC_NUMBER, MASK_BITS, OPCODE_RANGE, UNRESERVED_NUMBER};
use crate::model::grammar::Lost;
use crate::model::registry::{Edition, List, Unit};

const MAGIC: u32 = 0x0723_0203;

pub fn check(checker: &mut Checker, _: &Edition, unit: &Unit) {
    if let Some(magic) = unit
        .merged
        .magic_number
        .filter(|magic| magic.value != MAGIC)
    {
        let finding = MAGIC_NUMBER.at(
            magic.span,
            format!("the magic number {:#010x} is not SPIR-V's", magic.value),
        );
        checker.report(
            finding
                .entry(unit.scope.grammar())
                .help(format!("write \"{MAGIC:#010x}\"")),
        );
    }
    let knows_all_blocks = unit.scope.is_current_core()
        && !checker.losses.has_lost_blocks
        && !has_misspelt_space(checker.registry);
    for list in unit.merged_lists() {
        if list.of.is_instructions() {
            check_opcodes(checker, list);
        } else if list.of.is_mask() {
            check_masks(checker, list);
        }
        if knows_all_blocks {
            check_reservations(checker, list);
        }
    }
}

fn check_opcodes(checker: &mut Checker, list: List) {
    for entry in list
        .table
        .entries
        .iter()
        .filter(|entry| entry.number.value > u32::from(u16::MAX))
    {
        let finding = OPCODE_RANGE.at(
            entry.number.span,
            format!(
                "{} has {}, which does not fit in 16 bits",
                list.show(&entry.name),
                list.number(entry)
            ),
        );
        checker.report(
            finding
                .entry(list.path(&entry.name))
                .help("use a number up to 65535"),
        );
    }
}

fn check_masks(checker: &mut Checker, list: List) {
    let damage = checker.damage(list.unit);
    if !damage.unnumbered(list.of).is_empty() || damage.lost_names(list.of) != Lost::NONE {
        return;
    }
    let values = || list.table.entries.iter().map(|entry| entry.number.value);
    let named = values()
        .filter(|value| value.is_power_of_two())
        .fold(0, |all, bit| all | bit);
    for entry in list
        .table
        .entries
        .iter()
        .filter(|entry| entry.number.value & !named != 0)
    {
        let unnamed = entry.number.value & !named;
        let message = format!(
            "{} has {}, which sets several bits, and {unnamed:#06x} of them have no name",
            list.show(&entry.name),
            list.number(entry)
        );
        checker.report(
            MASK_BITS
                .at(entry.number.span, message)
                .entry(list.path(&entry.name))
                .help("use one bit, or a union of named bits"),
        );
    }
}

fn check_reservations(checker: &mut Checker, list: List) {
    let registry = checker.registry;
    let Some(space) = registry.reservations.space_of(list.of, &registry.manifest) else {
        return;
    };
    // A fault in the blocks is one mistake, however many entries it leaves outside.
    if space
        .blocks
        .iter()
        .any(|block| checker.earlier.blames(block.span))
    {
        return;
    }
    for entry in list.table.entries.iter() {
        let Some(slot) = list.of.slot(entry.number.value) else {
            continue;
        };
        let block = space.block_at(slot);
        if block.is_none_or(|block| block.owner().is_none()) {
            let bit = if list.of.is_mask() {
                format!(" (bit {slot})")
            } else {
                String::new()
            };
            let message = format!(
                "{} takes {}{bit}, which lies outside every reservation",
                list.show(&entry.name),
                list.number(entry)
            );
            let mut finding = UNRESERVED_NUMBER.at(entry.number.span, message).entry(list.path(&entry.name)).help(
                "take a number from your own block (`spvreg gaps --vendor NAME`), or reserve a block in spir-v.xml",
            );
            finding.detail.related.extend(
                block.map(|block| (block.span, format!("it falls in {}", block.describe()))),
            );
            checker.report(finding);
        }
    }
}
