//! Changes to spir-v.xml.

use std::collections::BTreeSet;

use crate::base::source::Span;
use crate::base::text::clip;
use crate::diagnostic::catalogue::{
    BLOCK_CHANGED, FACT_CHANGED, GENERATOR_CHANGED, RESERVATION_ADDED,
};
use crate::diagnostic::{Finding, Rule};
use crate::model::registry::Registry;
use crate::model::reservations::{Block, GENERATORS, Reservations, Space};

pub enum BlockChange<'a> {
    /// From `start` on, the block has numbers that were not its owner's.
    Added { block: &'a Block, start: u32 },
    /// From `start` on, numbers of `old` are no longer its owner's; or a generator has another name.
    Lost {
        old: &'a Block,
        start: u32,
        successor: Option<&'a Block>,
        near: Span,
    },
    /// Nobody gains or loses a number.
    Redrawn(&'a Block),
}

pub fn compare<'a>(old: &'a Reservations, registry: &'a Registry) -> Vec<BlockChange<'a>> {
    let new = &registry.reservations;
    let near = match registry.input.base.reservations {
        Some(file) => registry.sources[file].span(0..0),
        None => registry.current().core().merged.head(),
    };
    let mut changes = Vec::new();
    for name in old
        .spaces
        .keys()
        .chain(new.spaces.keys())
        .collect::<BTreeSet<_>>()
    {
        let [before, after] =
            [old, new].map(|side| side.space(name).unwrap_or(Space { name, blocks: &[] }));
        changes.extend(compare_space(before, after, near));
    }
    changes
}

fn compare_space<'a>(before: Space<'a>, after: Space<'a>, near: Span) -> Vec<BlockChange<'a>> {
    let mut changes = Vec::new();
    for old in before.blocks.iter().filter(|block| block.owner().is_some()) {
        if let Some(start) = first_not_held(old, after) {
            changes.push(BlockChange::Lost {
                old,
                start,
                successor: after.block_at(start),
                near,
            });
        }
    }
    for block in after.blocks.iter().filter(|block| block.owner().is_some()) {
        // What passes from one owner to another is reported as the loss.
        if let Some(start) = first_not_held(block, before)
            && before.block_at(start).and_then(Block::owner).is_none()
        {
            changes.push(BlockChange::Added { block, start });
        }
    }
    if changes.is_empty() {
        let facts = |block: &'a Block| (block.start, block.end, &block.vendor, &block.tool);
        let [old_facts, new_facts] =
            [before, after].map(|space| space.blocks.iter().map(facts).collect::<BTreeSet<_>>());
        let redrawn = after
            .blocks
            .iter()
            .find(|block| !old_facts.contains(&facts(block)));
        let dropped = before
            .blocks
            .iter()
            .find(|block| !new_facts.contains(&facts(block)));
        changes.extend(redrawn.or(dropped).map(BlockChange::Redrawn));
    }
    changes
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

impl BlockChange<'_> {
    pub fn rule(&self) -> &'static Rule {
        match self {
            Self::Added { .. } => &RESERVATION_ADDED,
            Self::Lost { old, .. } if old.space == GENERATORS => &GENERATOR_CHANGED,
            Self::Lost { .. } => &BLOCK_CHANGED,
            Self::Redrawn(_) => &FACT_CHANGED,
        }
    }

    pub fn finding(&self) -> Finding {
        let about = |block: &Block, span, what: String| {
            self.rule()
                .at(span, format!("{} {what}", block.describe()))
                .entry(block.path())
        };
        match *self {
            Self::Added { block, start } if start == block.start => {
                about(block, block.span, "is new".into()).names(None, block.owner())
            }
            Self::Added { block, start } => {
                about(block, block.span, format!("is new from {start} on"))
                    .names(None, block.owner())
            }
            Self::Redrawn(block) => about(
                block,
                block.span,
                "is written differently, though every number keeps its owner".into(),
            ),
            Self::Lost {
                old,
                start,
                successor,
                near,
            } => {
                let what = match successor.filter(|successor| successor.owner().is_some()) {
                    Some(successor) if old.space == GENERATORS => {
                        format!(
                            "was printed as {}, and now as {}",
                            title(old),
                            title(successor)
                        )
                    }
                    Some(successor) => format!("loses {start} to {}", successor.describe()),
                    None if start == old.start => "is no longer reserved".to_owned(),
                    None => format!("is no longer reserved from {start} on"),
                };
                about(
                    old,
                    successor.map_or(near, |successor| successor.span),
                    what,
                )
                .related(old.span, "as it was")
                .names(old.owner(), successor.and_then(Block::owner))
            }
        }
    }
}

fn title(generator: &Block) -> String {
    let words: Vec<&str> = generator
        .vendor
        .iter()
        .chain(&generator.tool)
        .map(String::as_str)
        .collect();
    format!("`{}`", clip(&words.join(" ")))
}
