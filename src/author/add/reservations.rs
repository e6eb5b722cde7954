//! A number in a free block needs a reservation, which the specification's vendor gets.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::destination::Destination;
use super::notes::Notes;
use crate::author::{Draft, reserve};
use crate::base::error::{Error, Result};
use crate::base::source::Span;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::UNRESERVED_NUMBER;
use crate::model::registry::Registry;
use crate::model::reservations::{Block, FILE_NAME, block_step};
use crate::specs::link::{Linking, Pair};

pub fn add(
    draft: &mut Draft,
    destination: &Destination,
    before: &Registry,
    notes: &mut Notes,
) -> Result<()> {
    let mut blocks: Vec<Block> = Vec::new();
    for (block, span) in blocks_needed(draft, destination, before) {
        notes.guess(span, format!("{}, which was free", block.describe()));
        blocks.push(block);
    }
    if blocks.is_empty() {
        return Ok(());
    }
    let Some(folder) = destination.overlay_folder() else {
        return reserve::take(draft, &blocks, None);
    };
    let empty = ["<registry>", "</registry>"];
    let file = destination.single_file(
        draft,
        folder.join(FILE_NAME),
        |layer, file| layer.reservations = Some(file),
        &empty,
    )?;
    let source = &draft.sources[file];
    let no_end = || {
        Error::new(format!(
            "{} has no </registry> to add a block before",
            source.name
        ))
    };
    let edit = crate::author::xml_editor::append(source, &blocks).ok_or_else(no_end)?;
    draft.apply(vec![edit])
}

/// In order, each with the place of its first number. They are for the entries that are new since
/// `before`, and for those that a run which was cut short has left without a reservation.
fn blocks_needed(
    draft: &Draft,
    destination: &Destination,
    before: &Registry,
) -> Vec<(Block, Span)> {
    let (registry, specification) = (draft.registry(), destination.specification);
    let Some(suffix) = specification.suffix() else {
        return Vec::new();
    };
    let vendor = reserve::vendor_named(registry, suffix).ok();
    let errors = draft
        .old_findings()
        .iter()
        .filter(|it| it.rule == &UNRESERVED_NUMBER && it.is_error());
    let unreserved = HashSet::from_iter(errors.flat_map(Finding::entries));
    let old = before.current().core().merged_entries();
    let old = HashSet::from_iter(old.map(|(list, entry)| (list.kind_name(), entry.number.value)));
    let linking = Linking::new(registry, [specification]);
    let mut blocks = BTreeMap::new();
    for Pair {
        statement,
        list,
        entry,
        ..
    } in Pair::all_of(&linking.documents[0])
    {
        if let Some(space) = registry.space_of(list)
            && let Some(slot) = list.of.slot(entry.number.value)
            && let Some(free) = space.block_at(slot).filter(|block| block.is_free())
            && destination.request.selects(statement)
            && (!old.contains(&(list.kind_name(), entry.number.value))
                || unreserved.contains(&list.path(&entry.name)))
        {
            let step = block_step(space.name);
            let start = slot - slot % step;
            let block = Block {
                start: start.max(free.start),
                end: (start + (step - 1)).min(free.end),
                vendor: vendor.clone(),
                ..free.clone()
            };
            let key = (space.name, block.start);
            blocks.entry(key).or_insert((block, statement.number.span));
        }
    }
    blocks.into_values().collect()
}
