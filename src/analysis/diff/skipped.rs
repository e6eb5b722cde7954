//! Notes the gaps that additions leave in their reserved blocks.

use foldhash::HashMap;

use super::Change;
use super::outer::OuterChange;
use crate::analysis::gaps::{Usage, slots};
use crate::base::text::count;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::NUMBERS_SKIPPED;
use crate::model::grammar::Entry;
use crate::model::registry::{List, Registry};
use crate::model::reservations::{Block, slot};

pub struct Skip<'a> {
    list: List<'a>,
    entry: &'a Entry,
    block: &'a Block,
    skipped: std::ops::Range<u32>,
}

pub fn skipped_numbers<'a>(registry: &'a Registry, changes: &[Change<'a>]) -> Vec<Change<'a>> {
    let usage = Usage::of(registry);
    let mut own_slots = HashMap::default();
    let mut skip_of = |list: List<'a>, entry: &'a Entry| {
        let space = registry
            .reservations
            .space_of(list.kind, &registry.manifest)?;
        let slot = slot(list.kind, entry.number.value)?;
        let block = space
            .block_at(slot)
            .filter(|block| block.owner().is_some())?;
        // Each kind counts from zero by itself, but vendors deal out their blocks across kinds.
        let used: &[u32] = match block.start {
            0 => own_slots
                .entry(list.kind_name())
                .or_insert_with(|| slots(list)),
            _ => usage.of_space(space.name),
        };
        let below = used[..used.partition_point(|&other| other < slot)].last();
        let first_free = below.map_or(0, |below| below + 1).max(block.start);
        Some(Skip {
            list,
            entry,
            block,
            skipped: first_free..slot,
        })
    };
    let mut notes = Vec::new();
    for change in changes {
        if let Change::EntryAdded(list, entry) = *change
            && list.unit.scope.is_current_core()
            && let Some(skip) = skip_of(list, entry)
            && !skip.skipped.is_empty()
        {
            notes.push(OuterChange::NumbersSkipped(skip).into());
        }
    }
    notes
}

impl Skip<'_> {
    pub fn finding(&self) -> Finding {
        let Self {
            list,
            entry,
            block,
            skipped,
        } = self;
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
}
