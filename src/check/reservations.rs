use foldhash::{HashMap, HashSet};

use super::Checker;
use crate::base::text::nearest;
use crate::diagnostic::catalogue::{
    DUPLICATE_GENERATOR, RESERVATION_ALIGNMENT, RESERVATION_HOLE, RESERVATION_OVERLAP, XML_SHAPE,
};
use crate::diagnostic::{Finding, Harm, Rule};
use crate::model::registry::Registry;
use crate::model::reservations::{BLOCK_SIZE, Block, ENUMERANTS, GENERATORS, OPCODES};

pub fn check(checker: &mut Checker) {
    let registry = checker.registry;
    let misspelt = misspelt_spaces(registry);
    let is_complete = !checker.losses.has_lost_blocks && misspelt.is_empty();
    for (name, blocks) in &registry.reservations.spaces {
        if let Some(meant) = misspelt.get(name.as_str()) {
            let finding = XML_SHAPE.at(
                blocks[0].span,
                format!("<ids> has the unknown type `{name}`"),
            );
            checker.report(
                finding
                    .help(format!("did you mean `{meant}`?"))
                    .harm(Harm::None),
            );
            continue;
        }
        let mut faults = overlaps(blocks);
        // A block with a wrong number leaves a hole where it belongs.
        if faults.is_empty() && is_complete {
            faults = holes(blocks);
        }
        if faults.is_empty() && is_complete {
            faults = misaligned(blocks);
        }
        checker.report_all(faults);
    }
}

/// Whether some block stands in no real space, so that a missing block proves nothing.
pub fn has_misspelt_space(registry: &Registry) -> bool {
    !misspelt_spaces(registry).is_empty()
}

/// Each with the space that was meant. A type that is near no other may be for a kind that this
/// registry lacks.
fn misspelt_spaces(registry: &Registry) -> HashMap<&str, &str> {
    let spaces = &registry.reservations.spaces;
    let masks = registry
        .current()
        .core()
        .merged
        .kinds
        .iter()
        .filter(|kind| kind.is_mask());
    let known: HashSet<&str> = masks
        .map(|kind| kind.name.as_str())
        .chain(registry.manifest.core.spaces.keys().map(String::as_str))
        .chain([OPCODES, ENUMERANTS, GENERATORS])
        .collect();
    let (real, unknown): (Vec<_>, Vec<_>) = spaces
        .iter()
        .partition(|(name, _)| known.contains(name.as_str()));
    let mut misspelt = HashMap::default();
    for (name, blocks) in unknown {
        let larger = real.iter().filter(|(_, other)| other.len() > blocks.len());
        if let Some(meant) = nearest(name, larger.map(|(name, _)| name.as_str())) {
            misspelt.insert(name.as_str(), meant);
        }
    }
    misspelt
}

fn about(block: &Block, rule: &'static Rule, what: String) -> Finding {
    rule.at(block.span, format!("{} {what}", block.describe()))
        .entry(block.path())
}

fn overlaps(blocks: &[Block]) -> Vec<Finding> {
    let mut findings = Vec::new();
    // The block that reaches furthest so far, and whether a finding names it already.
    let (mut reach, mut is_named) = (&blocks[0], false);
    for block in &blocks[1..] {
        let overlaps = block.start <= reach.end;
        if overlaps && !is_named {
            let (earlier, later) = if reach.span < block.span {
                (reach, block)
            } else {
                (block, reach)
            };
            let (suspect, other) = if later.is_free() {
                (earlier, later)
            } else {
                (later, earlier)
            };
            let finding = if block.space == GENERATORS && !other.is_free() {
                about(
                    suspect,
                    &DUPLICATE_GENERATOR,
                    format!("repeats {}", other.describe()),
                )
                .help("take the first id of <unused>, and raise its `start`")
            } else if other.is_free() {
                about(
                    suspect,
                    &RESERVATION_OVERLAP,
                    format!("overlaps {}", other.describe()),
                )
                .help("take the new numbers out of the free block")
            } else {
                about(
                    suspect,
                    &RESERVATION_OVERLAP,
                    format!("overlaps {}", other.describe()),
                )
                .help("correct one of the ranges; `end` is inclusive")
            };
            findings.push(finding.related(other.span, "the other one"));
        }
        is_named = overlaps;
        if block.end > reach.end {
            reach = block;
        }
    }
    findings
}

fn holes(blocks: &[Block]) -> Vec<Finding> {
    let (mut findings, mut previous) = (Vec::new(), None::<&Block>);
    for block in blocks {
        let expected = previous.map_or(0, |previous| previous.end + 1);
        if block.start > expected {
            let what = format!(
                "follows a hole: {expected}..{} is in no block",
                block.start - 1
            );
            let finding = about(block, &RESERVATION_HOLE, what)
                .help("close the hole, or declare it as a block with no vendor");
            findings.push(match previous {
                Some(previous) => finding.related(previous.span, "the block before the hole"),
                None => finding,
            });
        }
        previous = Some(block);
    }
    findings
}

fn misaligned(blocks: &[Block]) -> Vec<Finding> {
    let is_off = |block: &&Block| {
        [OPCODES, ENUMERANTS].contains(&block.space.as_str())
            && !block.is_free()
            && block.end % BLOCK_SIZE != BLOCK_SIZE - 1
    };
    let warn = |block: &Block| {
        about(
            block,
            &RESERVATION_ALIGNMENT,
            format!("does not end before a multiple of {BLOCK_SIZE}"),
        )
        .help("reserve whole blocks")
    };
    blocks.iter().filter(is_off).map(warn).collect()
}
