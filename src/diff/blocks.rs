//! Changes to spir-v.xml.

use std::collections::BTreeSet;

use super::Change;
use super::change::Topic;
use crate::base::source::Span;
use crate::base::text::{clip, join};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{
    BLOCK_CHANGED, FACT_CHANGED, GENERATOR_CHANGED, RESERVATION_ADDED,
};
use crate::model::registry::Registry;
use crate::model::reservations::{Block, GENERATORS, Reservations, Space};

pub fn compare<'a>(old: &'a Reservations, registry: &'a Registry) -> Vec<Change<'a>> {
    let new = &registry.reservations;
    let near = match registry.input.base.reservations {
        Some(file) => registry.sources[file].span(0..0),
        None => registry.current().core().merged.head(),
    };
    let mut changes = Vec::new();
    for name in BTreeSet::from_iter(old.spaces.keys().chain(new.spaces.keys())) {
        let [before, after] =
            [old, new].map(|side| side.space(name).unwrap_or(Space { name, blocks: &[] }));
        changes.extend(compare_space(before, after, near));
    }
    changes
}

/// `near` is the place for a finding about a block that has no successor.
fn compare_space<'a>(before: Space<'a>, after: Space<'a>, near: Span) -> Vec<Change<'a>> {
    let mut changes = Vec::new();
    for old in before.blocks.iter().filter(|block| block.owner().is_some()) {
        if let Some(start) = first_not_held(old, after) {
            changes.push(Topic::Other.change(lost(old, start, after, near)));
        }
    }
    let has_losses = !changes.is_empty();
    for block in after.blocks.iter().filter(|block| block.owner().is_some()) {
        // What passes from one owner to another is reported as the loss.
        if let Some(start) = first_not_held(block, before)
            && before.block_at(start).and_then(Block::owner).is_none()
        {
            changes.push(Change::BlockAdded(block, start));
        }
    }
    if !has_losses && let Some(block) = redrawn(before, after, !changes.is_empty()) {
        let what = "is written differently, though every number keeps its owner";
        let layout = |space: Space| join(space.blocks.iter().map(Block::describe), ", ");
        let finding = block.finding(&FACT_CHANGED, what);
        changes.push(Topic::Other.change(finding.values([before, after].map(layout))));
    }
    changes
}

/// A block that has been split, joined or resized, though no number has changed its owner. If the
/// space has new blocks, they and the free blocks that they were cut from are expected to differ;
/// but the space must still end where it did.
fn redrawn<'a>(before: Space<'a>, after: Space<'a>, has_new_blocks: bool) -> Option<&'a Block> {
    let is_in = |block: &Block, space: Space| {
        space.blocks_at(block.start).any(|other| {
            (other.start, &other.vendor, &other.tool) == (block.start, &block.vendor, &block.tool)
                && (other.end == block.end || has_new_blocks)
        })
    };
    let mut dropped = before.blocks.iter().filter(|block| !is_in(block, after));
    if has_new_blocks {
        let last = after.blocks.last();
        let moved_end =
            last.filter(|new| before.blocks.last().is_some_and(|old| old.end != new.end));
        return dropped
            .find(|block| block.owner().is_some())
            .or(moved_end.filter(|block| block.is_free()));
    }
    let added = after.blocks.iter().find(|block| !is_in(block, before));
    added.or(dropped.next())
}

/// The first number of `block` that its owner does not hold in `space`.
fn first_not_held(block: &Block, space: Space) -> Option<u32> {
    let is_same_owner = |other: &Block| match (block.space.as_str(), block.owner(), other.owner()) {
        // Disassemblers print a generator's vendor and tool as they are spelt.
        (GENERATORS, ..) => (&block.vendor, &block.tool) == (&other.vendor, &other.tool),
        (_, Some(ours), Some(theirs)) => ours.eq_ignore_ascii_case(theirs),
        _ => false,
    };
    let mut number = block.start;
    loop {
        match space.blocks_at(number).find(|other| is_same_owner(other)) {
            None => return Some(number),
            Some(other) if other.end >= block.end => return None,
            Some(other) => number = other.end + 1,
        }
    }
}

pub fn added(block: &Block, start: u32) -> Finding {
    let what = match start == block.start {
        true => "is new".to_owned(),
        false => format!("is new from {start} on"),
    };
    let finding = block.finding(&RESERVATION_ADDED, what);
    finding.names(None, block.owner())
}

/// From `start` on, numbers of `old` are no longer its owner's; or a generator has another name.
fn lost(old: &Block, start: u32, after: Space, near: Span) -> Finding {
    let successor = after.block_at(start);
    let (rule, is_generator) = match old.space.as_str() {
        GENERATORS => (&GENERATOR_CHANGED, true),
        _ => (&BLOCK_CHANGED, false),
    };
    let what = match successor.filter(|successor| successor.owner().is_some()) {
        Some(new) if is_generator => {
            format!("was printed as {}, and now as {}", title(old), title(new))
        }
        Some(successor) => format!("loses {start} to {}", successor.describe()),
        None if start == old.start => "is no longer reserved".to_owned(),
        None => format!("is no longer reserved from {start} on"),
    };
    let mut finding = old.finding(rule, what).related(old.span, "as it was");
    finding.span = successor.map_or(near, |it| it.span);
    finding.names(old.owner(), successor.and_then(Block::owner))
}

fn title(generator: &Block) -> String {
    let words = generator.vendor.iter().chain(&generator.tool);
    format!("`{}`", clip(&join(words, " ")))
}
