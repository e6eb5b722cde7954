//! Numbers that do not fit their table, or that nobody has reserved.

use super::Checker;
use super::reservations::knows_all_blocks;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{MAGIC_NUMBER, MASK_BITS, OPCODE_RANGE, UNRESERVED_NUMBER};
use crate::model::grammar::Entry;
use crate::model::registry::{Edition, List, Unit};
use crate::model::reservations::{Block, Space};

const MAGIC: u32 = 0x0723_0203;

pub fn check(checker: &mut Checker, _: &Edition, unit: &Unit) {
    if let Some(magic) = unit.merged.magic_number.filter(|it| it.value != MAGIC) {
        let message = format!("the magic number {:#010x} is not SPIR-V's", magic.value);
        let finding = MAGIC_NUMBER.at(magic.span, message);
        let help = format!("write \"{MAGIC:#010x}\"");
        checker.report(finding.entry(unit.scope.grammar()).help(help));
    }
    let has_blocks = unit.scope.is_current_core() && knows_all_blocks(checker);
    for list in unit.merged_lists() {
        let named_bits = named_bits(checker, list);
        // A fault in the blocks is one mistake, however many entries it leaves outside.
        let is_sound = |it: &Space| !it.blocks.iter().any(|it| checker.earlier.blames(it.span));
        let space = checker.registry.space_of(list).filter(|_| has_blocks);
        let space = space.filter(is_sound);
        for entry in list.table.iter() {
            let findings = [
                too_wide(list, entry),
                named_bits.and_then(|named| unnamed_bits(list, entry, named)),
                space.and_then(|space| unreserved(list, entry, space)),
            ];
            checker.report_about(list, &entry.name, findings.into_iter().flatten());
        }
    }
}

fn too_wide(list: List, entry: &Entry) -> Option<Finding> {
    (list.of.is_instructions() && entry.number.value > u32::from(u16::MAX)).then(|| {
        let what = format!("has {}, which does not fit in 16 bits", list.number(entry));
        let finding = OPCODE_RANGE.at(entry.number.span, what);
        finding.help("use a number up to 65535")
    })
}

/// `None` unless the list is a mask whose enumerants were all read.
fn named_bits(checker: &Checker, list: List) -> Option<u32> {
    let unread = checker.unread(list.unit).table(list.of);
    let is_whole_mask = list.of.is_mask() && unread.unnumbered.is_empty() && unread.nameless == 0;
    let values = list.table.iter().map(|entry| entry.number.value);
    let bits = values.filter(|value| value.is_power_of_two());
    is_whole_mask.then(|| bits.fold(0, |all, bit| all | bit))
}

fn unnamed_bits(list: List, entry: &Entry, named: u32) -> Option<Finding> {
    let unnamed = Some(entry.number.value & !named).filter(|&bits| bits != 0)?;
    let value = list.number(entry);
    let what =
        format!("has {value}, which sets several bits, and {unnamed:#06x} of them have no name");
    let finding = MASK_BITS.at(entry.number.span, what);
    Some(finding.help("use one bit, or a union of named bits"))
}

fn unreserved(list: List, entry: &Entry, space: Space) -> Option<Finding> {
    let slot = list.of.slot(entry.number.value)?;
    let block = space.block_at(slot);
    if block.and_then(Block::owner).is_some() {
        return None;
    }
    let mut number = list.number(entry);
    if list.of.is_mask() {
        number += &format!(" (bit {slot})");
    }
    let what = format!("takes {number}, which lies outside every reservation");
    let help = "take a number from your own block (`spvreg gaps --vendor NAME`), or reserve a block in spir-v.xml";
    let finding = UNRESERVED_NUMBER.at(entry.number.span, what).help(help);
    Some(match block {
        Some(block) => finding.related(block.span, format!("it falls in {}", block.describe())),
        None => finding,
    })
}
