use super::Checker;
use crate::base::text::nearest;
use crate::diagnostic::catalogue::{
    DUPLICATE_GENERATOR, RESERVATION_ALIGNMENT, RESERVATION_HOLE, RESERVATION_OVERLAP, XML_SHAPE,
};
use crate::diagnostic::{Finding, Rule};
use crate::model::reservations::{BLOCK_SIZE, Block, ENUMERANTS, GENERATORS, OPCODES};

pub fn check(checker: &mut Checker) {
    let registry = checker.registry;
    let masks = registry
        .current()
        .core()
        .merged
        .kinds
        .iter()
        .filter(|kind| kind.is_mask())
        .map(|kind| kind.name.as_str());
    let known: Vec<&str> = masks
        .chain(
            registry
                .manifest
                .core
                .spaces
                .keys()
                .map(|space| space.as_str()),
        )
        .chain([OPCODES, ENUMERANTS, GENERATORS])
        .collect();
    let mut spaces = Vec::new();
    for (name, blocks) in &registry.reservations.spaces {
        // A type that is near no other may be for a kind that this registry lacks.
        let declared = known.iter().copied().filter(|space| {
            registry
                .reservations
                .spaces
                .get(*space)
                .is_some_and(|other| other.len() > blocks.len())
        });
        match nearest(name, declared).filter(|_| !known.contains(&name.as_str())) {
            Some(meant) => {
                checker.has_lost_blocks = true;
                checker.report(
                    XML_SHAPE
                        .at(
                            blocks[0].span,
                            format!("<ids> has the unknown type `{name}`"),
                        )
                        .help(format!("did you mean `{meant}`?")),
                );
            }
            None => spaces.push(blocks),
        }
    }
    for blocks in spaces {
        let mut faults = overlaps(blocks);
        // A block with a wrong number leaves a hole where it belongs.
        if faults.is_empty() && !checker.has_lost_blocks {
            faults = holes(blocks);
        }
        if faults.is_empty() && !checker.has_lost_blocks {
            faults = misaligned(blocks);
        }
        faults
            .into_iter()
            .for_each(|finding| checker.report(finding));
    }
}

fn about(block: &Block, rule: &'static Rule, what: String) -> Finding {
    rule.at(block.span, format!("{} {what}", block.describe()))
        .entry(format!("{}.{}", block.space, block.start))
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
    let previous = std::iter::once(None).chain(blocks.iter().map(Some));
    let hole = |(previous, block): (Option<&Block>, &Block)| {
        let expected = previous.map_or(0, |previous| previous.end + 1);
        (block.start > expected).then(|| {
            let what = format!(
                "follows a hole: {expected}..{} is in no block",
                block.start - 1
            );
            let mut finding = about(block, &RESERVATION_HOLE, what)
                .help("close the hole, or declare it as a block with no vendor");
            finding.detail.related.extend(
                previous.map(|previous| (previous.span, "the block before the hole".to_owned())),
            );
            finding
        })
    };
    previous.zip(blocks).filter_map(hole).collect()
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
