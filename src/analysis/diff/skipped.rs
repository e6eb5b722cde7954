//! Notes the gaps that additions leave in their reserved blocks.

use foldhash::HashSet;

use crate::analysis::gaps::{Usage, slots};
use crate::base::text::count;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{ENTRY_ADDED, NUMBERS_SKIPPED};
use crate::model::registry::Registry;
use crate::model::reservations::slot;

pub fn note_skipped_numbers(registry: &Registry, changes: &mut Vec<Finding>) {
    let added: HashSet<_> = changes
        .iter()
        .filter(|change| change.rule == &ENTRY_ADDED)
        .map(|change| change.span)
        .collect();
    let usage = Usage::of(registry);
    for list in registry.current().core().merged_lists() {
        let Some(space) = registry
            .reservations
            .space_of(list.kind, &registry.manifest)
        else {
            continue;
        };
        let own = slots(list);
        for entry in list
            .table
            .entries
            .iter()
            .filter(|entry| added.contains(&entry.number.span))
        {
            let Some(slot) = slot(list.kind, entry.number.value) else {
                continue;
            };
            let Some(block) = space.block_at(slot).filter(|block| block.owner().is_some()) else {
                continue;
            };
            // Each kind counts from zero by itself, but vendors deal out their blocks across kinds.
            let used = if block.start == 0 {
                &own
            } else {
                usage.of_space(space.name)
            };
            let below = used[..used.partition_point(|&other| other < slot)].last();
            let first_free = below.map_or(0, |below| below + 1).max(block.start);
            if first_free < slot {
                let skipped = count((slot - first_free) as usize, "free number");
                let message = format!(
                    "{} ({}) skips {skipped} in {}: {first_free}..{}",
                    list.show(&entry.name),
                    list.number(entry),
                    block.describe(),
                    slot - 1
                );
                let note = NUMBERS_SKIPPED
                    .at(entry.number.span, message)
                    .help(format!("unless the gap is meant, use {first_free}"));
                changes.push(
                    note.entry(list.path(&entry.name))
                        .names(None, Some(&entry.name)),
                );
            }
        }
    }
}
