//! Notes the gaps that additions leave in their reserved blocks.

use foldhash::{HashMap, HashSet};

use super::Change;
use super::change::Topic;
use crate::base::text::count;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::NUMBERS_SKIPPED;
use crate::model::grammar::Entry;
use crate::model::registry::usage::{Usage, slots};
use crate::model::registry::{List, Registry};
use crate::model::reservations::{Block, ENUMERANTS, OPCODES};

/// How far above a new entry an old one is looked for.
const MOST_NEW_ABOVE: usize = 256;

/// `added` has core's new entries.
pub fn skipped_numbers<'a>(
    registry: &'a Registry,
    added: &[(List<'a>, &'a Entry)],
) -> Vec<Change<'a>> {
    let usage = Usage::of(registry);
    // Vendors deal out their numbers across opcodes and all kinds of enumerant.
    let mut dealt_out = [OPCODES, ENUMERANTS]
        .map(|space| usage.of_space(space))
        .concat();
    dealt_out.sort_unstable();
    let added = || added.iter().copied();
    let new_numbers: HashSet<u32> = added()
        .filter_map(|(list, entry)| list.of.slot(entry.number.value))
        .collect();
    let mut own_slots = HashMap::default();
    let mut skip_of = |list: List<'a>, entry: &'a Entry| {
        let space = registry.space_of(list)?;
        let slot = list.of.slot(entry.number.value)?;
        let block = space
            .block_at(slot)
            .filter(|block| block.owner().is_some())?;
        let vendor = registry.manifest.vendors.owner_of(&entry.name);
        if vendor.is_some_and(|vendor| !block.belongs_to(vendor)) {
            return None;
        }
        let used: &[u32] = match block.start {
            // Each kind counts from zero by itself.
            0 => own_slots
                .entry(list.kind_name())
                .or_insert_with(|| slots(list)),
            _ if list.of.is_mask() => usage.of_space(space.name),
            _ => &dealt_out,
        };
        let place = used.partition_point(|&other| other < slot);
        // An entry that fills a hole leaves no new one.
        let mut above = used[place..]
            .iter()
            .take_while(|&&other| other <= block.end)
            .take(MOST_NEW_ABOVE);
        if above.any(|other| !new_numbers.contains(other)) {
            return None;
        }
        let first_free = used[..place]
            .last()
            .map_or(0, |below| below + 1)
            .max(block.start);
        (first_free < slot).then(|| skips(list, entry, block, first_free..slot))
    };
    let findings = added().filter_map(|(list, entry)| skip_of(list, entry));
    findings.map(|it| Topic::Other.change(it)).collect()
}

fn skips(list: List, entry: &Entry, block: &Block, skipped: std::ops::Range<u32>) -> Finding {
    let message = format!(
        "{} ({}) skips {} in {}: {}..{}",
        list.show(&entry.name),
        list.number(entry),
        count(skipped.len(), "free number"),
        block.describe(),
        skipped.start,
        skipped.end - 1
    );
    NUMBERS_SKIPPED
        .at(entry.number.span, message)
        .help(format!("unless the gap is meant, use {}", skipped.start))
        .entry(list.path(&entry.name))
        .names(None, Some(&entry.name))
}
