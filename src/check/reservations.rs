//! The blocks of spir-v.xml, each against its neighbours.

use super::Checker;
use crate::base::text::did_you_mean;
use crate::diagnostic::catalogue::{
    DUPLICATE_GENERATOR, RESERVATION_ALIGNMENT, RESERVATION_HOLE, RESERVATION_OVERLAP, XML_SHAPE,
};
use crate::diagnostic::{Finding, Outputs};
use crate::model::grammar::Kind;
use crate::model::registry::Registry;
use crate::model::reservations::{Block, GENERATORS, block_step, holds_bits};

pub fn check(checker: &mut Checker) {
    let (registry, is_complete) = (checker.registry, knows_all_blocks(checker));
    for (name, blocks) in &registry.reservations.spaces {
        if let Some(help) = misspelling(registry, name) {
            let message = format!("<ids> has the unknown type `{name}`");
            let finding = XML_SHAPE.at(blocks[0].span, message);
            checker.report(finding.help(help).leaves(Outputs::Sound));
            continue;
        }
        let mut faults = overlaps(blocks);
        // A block with a wrong number leaves a hole where it belongs.
        if faults.is_empty() && is_complete {
            faults = holes(blocks);
        }
        if faults.is_empty() && is_complete {
            faults = blocks.iter().filter_map(misaligned).collect();
        }
        checker.report_all(faults);
    }
}

/// Whether every block was read, and stands in the space that it was meant for.
pub fn knows_all_blocks(checker: &Checker) -> bool {
    let mut spaces = checker.registry.reservations.spaces.keys();
    !checker.faults.has_unread_blocks
        && spaces.all(|it| misspelling(checker.registry, it).is_none())
}

/// The help for a `type` that is spelt nearly like a real one with more blocks. Any other unknown
/// type may be for a kind that this registry lacks.
fn misspelling(registry: &Registry, name: &str) -> Option<String> {
    let (spaces, core) = (&registry.reservations.spaces, registry.current().core());
    let is_real = |name: &&str| {
        !holds_bits(name)
            || registry.manifest.core.spaces.contains_key(*name)
            || core.kind(name).is_some_and(Kind::is_mask)
    };
    if is_real(&name) {
        return None;
    }
    let real = spaces.keys().map(String::as_str).filter(is_real);
    did_you_mean(
        name,
        real.filter(|it| spaces[*it].len() > spaces[name].len()),
    )
}

fn overlaps(blocks: &[Block]) -> Vec<Finding> {
    let mut findings = Vec::new();
    // The block that reaches furthest so far, and whether a finding names it already.
    let (mut reach, mut is_named) = (&blocks[0], false);
    for block in &blocks[1..] {
        let overlaps = block.start <= reach.end;
        if overlaps && !is_named {
            findings.push(overlap([reach, block]));
        }
        is_named = overlaps;
        if block.end > reach.end {
            reach = block;
        }
    }
    findings
}

/// Blames the block that is written later, unless it is a free one.
fn overlap(mut pair: [&Block; 2]) -> Finding {
    pair.sort_by_key(|block| block.span);
    if pair[1].is_free() {
        pair.reverse();
    }
    let [other, suspect] = pair;
    let described = other.describe();
    let overlap = suspect.finding(&RESERVATION_OVERLAP, format!("overlaps {described}"));
    let finding = if other.is_free() {
        overlap.help("take the new numbers out of the free block")
    } else if other.space == GENERATORS {
        let finding = suspect.finding(&DUPLICATE_GENERATOR, format!("repeats {described}"));
        finding.help("take the first id of <unused>, and raise its `start`")
    } else {
        overlap.help("correct one of the ranges; `end` is inclusive")
    };
    finding.related(other.span, "the other one")
}

fn holes(blocks: &[Block]) -> Vec<Finding> {
    let (mut findings, mut previous) = (Vec::new(), None::<&Block>);
    for block in blocks {
        let first = previous.map_or(0, |previous| previous.end + 1);
        if block.start > first {
            let last = block.start - 1;
            let what = format!("follows a hole: {first}..{last} is in no block");
            let help = "close the hole, or declare it as a block with no vendor";
            let finding = block.finding(&RESERVATION_HOLE, what).help(help);
            findings.push(match previous {
                Some(previous) => finding.related(previous.span, "the block before the hole"),
                None => finding,
            });
        }
        previous = Some(block);
    }
    findings
}

fn misaligned(block: &Block) -> Option<Finding> {
    let step = block_step(&block.space);
    (!block.is_free() && block.end % step != step - 1).then(|| {
        let what = format!("does not end before a multiple of {step}");
        let finding = block.finding(&RESERVATION_ALIGNMENT, what);
        finding.help("reserve whole blocks")
    })
}
