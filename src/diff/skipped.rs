//! Notes the gaps that additions leave in their reserved blocks.

use std::collections::BTreeSet;

use super::Change;
use super::change::Topic;
use crate::base::text::count;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::NUMBERS_SKIPPED;
use crate::model::grammar::Entry;
use crate::model::registry::usage::{Usage, slots};
use crate::model::registry::{List, Registry};
use crate::model::reservations::{Block, ENUMERANTS, OPCODES};

/// The slots that are taken in one run of numbers.
struct Taken {
    all: BTreeSet<u32>,
    /// The slots that no new entry takes.
    old: BTreeSet<u32>,
}

/// `added` has core's new entries, table by table.
pub fn skipped_numbers<'a>(registry: &Registry, added: &[(List, &Entry)]) -> Vec<Change<'a>> {
    let slot_of = |(list, entry): &(List, &Entry)| list.of.slot(entry.number.value);
    let new_slots = BTreeSet::from_iter(added.iter().filter_map(slot_of));
    let taken = |slots: &[u32]| {
        let all = BTreeSet::from_iter(slots.iter().copied());
        let old = &all - &new_slots;
        Taken { all, old }
    };
    let usage = Usage::of(registry);
    // A vendor takes its opcodes and the enumerants of all kinds from one run of numbers.
    let shared = taken(&[OPCODES, ENUMERANTS].map(|it| usage.of_space(it)).concat());
    let mut changes = Vec::new();
    for group in added.chunk_by(|a, b| a.0.of.name() == b.0.of.name()) {
        let list = group[0].0;
        let own = taken(&slots(list));
        for (_, entry) in group {
            let Some((space, block)) = registry.block_of(list, entry) else {
                continue;
            };
            let taken = match block.start {
                // In the first block, each kind counts from zero by itself.
                0 => &own,
                _ if list.of.is_mask() => &taken(usage.of_space(space.name)),
                _ => &shared,
            };
            let vendor = registry.manifest.vendors.owner_of(&entry.name);
            if vendor
                .or(block.owner())
                .is_some_and(|it| block.belongs_to(it))
            {
                changes.extend(skip(list, entry, block, taken).map(|it| Topic::Other.change(it)));
            }
        }
    }
    changes
}

fn skip(list: List, entry: &Entry, block: &Block, taken: &Taken) -> Option<Finding> {
    let slot = list.of.slot(entry.number.value)?;
    let below = taken.all.range(block.start..slot).next_back();
    let first = below.map_or(block.start, |below| below + 1);
    // An entry that fills a hole leaves no new one.
    if first == slot || taken.old.range(slot..=block.end).next().is_some() {
        return None;
    }
    let size = count((first..slot).len(), "free number");
    let (number, block, last) = (list.number(entry), block.describe(), slot - 1);
    let what = format!("({number}) skips {size} in {block}: {first}..{last}");
    let finding = NUMBERS_SKIPPED
        .at(entry.number.span, what)
        .about(list, &entry.name);
    let help = format!("unless the gap is meant, use {first}");
    Some(finding.help(help).names(None, Some(&entry.name)))
}
