//! Notes the gaps that additions leave in their reserved blocks.

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::Change;
use super::change::Topic;
use crate::base::text::count;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::NUMBERS_SKIPPED;
use crate::model::grammar::Entry;
use crate::model::registry::usage::{Usage, slots};
use crate::model::registry::{List, Registry};
use crate::model::reservations::{Block, ENUMERANTS, OPCODES};

/// `added` has core's new entries.
pub fn skipped_numbers<'a>(registry: &Registry, added: &[(List, &Entry)]) -> Vec<Change<'a>> {
    let usage = Usage::of(registry);
    // A vendor takes its opcodes and the enumerants of all kinds from one run of numbers.
    let shared = [OPCODES, ENUMERANTS].map(|space| usage.of_space(space));
    let shared = BTreeSet::from_iter(shared.concat());
    let slot_of = |(list, entry): &(List, &Entry)| list.of.slot(entry.number.value);
    let new_slots = HashSet::from_iter(added.iter().filter_map(slot_of));
    let skip_of = |addition @ &(list, entry): &(List, &Entry)| {
        let (slot, (space, block)) = (slot_of(addition)?, registry.block_of(list, entry)?);
        let vendor = registry.manifest.vendors.owner_of(&entry.name);
        if !block.belongs_to(vendor.or(block.owner())?) {
            return None;
        }
        let used = match block.start {
            // In the first block, each kind counts from zero by itself.
            0 => &BTreeSet::from_iter(slots(list)),
            _ if list.of.is_mask() => &usage.of_space(space.name).iter().copied().collect(),
            _ => &shared,
        };
        // An entry that fills a hole leaves no new one.
        if used
            .range(slot..=block.end)
            .any(|it| !new_slots.contains(it))
        {
            return None;
        }
        let below = used.range(block.start..slot).next_back();
        let first_free = below.map_or(block.start, |below| below + 1);
        (first_free < slot).then(|| skips(list, entry, block, first_free..slot))
    };
    let findings = added.iter().filter_map(skip_of);
    findings.map(|it| Topic::Other.change(it)).collect()
}

fn skips(list: List, entry: &Entry, block: &Block, skipped: std::ops::Range<u32>) -> Finding {
    let (first, last) = (skipped.start, skipped.end - 1);
    let (number, size) = (list.number(entry), count(skipped.len(), "free number"));
    let block = block.describe();
    let what = format!("({number}) skips {size} in {block}: {first}..{last}");
    NUMBERS_SKIPPED
        .at(entry.number.span, what)
        .about(list, &entry.name)
        .help(format!("unless the gap is meant, use {first}"))
        .names(None, Some(&entry.name))
}
