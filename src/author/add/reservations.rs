//! A number in a free block needs a reservation, which the specification's vendor gets.

use std::collections::BTreeMap;

use super::destination::Destination;
use super::entries::NewEntries;
use super::notes::Notes;
use crate::author::{Draft, reserve};
use crate::base::error::{Error, Result};
use crate::base::source::Span;
use crate::diagnostic::GrammarOf;
use crate::model::registry::Registry;
use crate::model::reservations::{Block, FILE_NAME};
use crate::query::gaps::block_step;

pub fn add(
    draft: &mut Draft,
    destination: &Destination,
    added: &[NewEntries],
    notes: &mut Notes,
) -> Result<()> {
    let Some(suffix) = destination.specification.suffix() else {
        return Ok(());
    };
    let mut blocks: Vec<Block> = Vec::new();
    for (block, span) in blocks_needed(draft.registry(), suffix, added) {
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

/// In order, each with the place of its first number.
fn blocks_needed(registry: &Registry, suffix: &str, added: &[NewEntries]) -> Vec<(Block, Span)> {
    let vendor = reserve::vendor_named(registry, suffix).ok();
    let mut blocks = BTreeMap::new();
    for table in added
        .iter()
        .filter(|table| table.grammar == GrammarOf::Core)
    {
        let of = table.table_in(registry);
        let Some(space) = registry.reservations.space_of(of, &registry.manifest) else {
            continue;
        };
        let step = block_step(space.name);
        for number in table.entries.iter().map(|entry| entry.number) {
            if let Some(slot) = of.slot(number.value)
                && let Some(free) = space.block_at(slot).filter(|block| block.is_free())
            {
                let start = slot - slot % step;
                let block = Block {
                    start: start.max(free.start),
                    end: (start + (step - 1)).min(free.end),
                    vendor: vendor.clone(),
                    ..free.clone()
                };
                blocks
                    .entry((space.name, block.start))
                    .or_insert((block, number.span));
            }
        }
    }
    blocks.into_values().collect()
}
