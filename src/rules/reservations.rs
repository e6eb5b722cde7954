use super::Checker;
use crate::finding::Finding;
use crate::reservations::{BLOCK_SIZE, Block, ENUMERANTS, GENERATORS, OPCODES};
use crate::text::nearest;

rules! {
    "spir-v.xml";

    XML_SHAPE = "xml-shape", Fatal, Reservations,
    "An element or attribute is unknown, missing or malformed, or a `type` is misspelt.",
    bad r#"<ids type="opcode" start="0" end="4095" vendr="Khronos"/>"#,
    good r#"<ids type="opcode" start="0" end="4095" vendor="Khronos"/>"#;

    RESERVATION_RANGE = "reservation-range", Fatal, Reservations,
    "A block ends before it starts, or goes past the end of its number space.",
    bad r#"<ids type="opcode" start="4095" end="0" vendor="Khronos"/>"#,
    good r#"<ids type="opcode" start="0" end="4095" vendor="Khronos"/>"#;

    RESERVATION_OVERLAP = "reservation-overlap", Error, Reservations,
    "Two blocks of one space share a number. `end` is inclusive.",
    bad r#"<ids type="opcode" start="0" end="4096" vendor="Khronos"/>
<ids type="opcode" start="4096" end="65535"/>"#,
    good r#"<ids type="opcode" start="0" end="4095" vendor="Khronos"/>
<ids type="opcode" start="4096" end="65535"/>"#;

    RESERVATION_HOLE = "reservation-hole", Error, Reservations,
    "Some numbers below a block are in no block at all. Free numbers stand in a block without a vendor.",
    bad r#"<ids type="opcode" start="0" end="4095" vendor="Khronos"/>
<ids type="opcode" start="4160" end="65535"/>"#,
    good r#"<ids type="opcode" start="0" end="4095" vendor="Khronos"/>
<ids type="opcode" start="4096" end="65535"/>"#;

    RESERVATION_ALIGNMENT = "reservation-alignment", Warning, Reservations,
    "Opcodes and enumerants are reserved in multiples of 64.",
    bad r#"<ids type="opcode" start="0" end="4099" vendor="Khronos"/>
<ids type="opcode" start="4100" end="65535"/>"#,
    good r#"<ids type="opcode" start="0" end="4095" vendor="Khronos"/>
<ids type="opcode" start="4096" end="65535"/>"#;

    DUPLICATE_GENERATOR = "duplicate-generator", Error, Reservations,
    "Two tools have one generator id.",
    bad r#"<ids type="vendor" start="0" end="0xFFFF"><id value="0" vendor="A"/><id value="0" vendor="B"/></ids>"#,
    good r#"<ids type="vendor" start="0" end="0xFFFF"><id value="0" vendor="A"/><id value="1" vendor="B"/></ids>"#;
}

pub fn check(checker: &mut Checker) {
    let registry = checker.registry;
    let masks = registry.current().core().merged.kinds.iter().filter(|kind| kind.is_mask()).map(|kind| &*kind.name);
    let known: Vec<&str> = masks
        .chain(registry.manifest.core.spaces.keys().map(|space| &**space))
        .chain([OPCODES, ENUMERANTS, GENERATORS])
        .collect();
    let mut spaces = Vec::new();
    for (name, blocks) in &registry.reservations.spaces {
        // A type that is near no other may be for a kind that this registry lacks.
        let declared = known
            .iter()
            .copied()
            .filter(|space| registry.reservations.spaces.get(*space).is_some_and(|other| other.len() > blocks.len()));
        match nearest(name, declared).filter(|_| !known.contains(&&**name)) {
            Some(meant) => {
                checker.has_lost_blocks = true;
                checker.report(
                    XML_SHAPE
                        .at(blocks[0].span, format!("<ids> has the unknown type `{name}`"))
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
        faults.into_iter().for_each(|finding| checker.report(finding));
    }
}

fn about(block: &Block, rule: &'static super::Rule, what: String) -> Finding {
    rule.at(block.span, format!("{} {what}", block.describe())).entry(format!("{}.{}", block.space, block.start))
}

fn overlaps(blocks: &[Block]) -> Vec<Finding> {
    let mut findings = Vec::new();
    // The block that reaches furthest so far, and whether a finding names it already.
    let (mut reach, mut is_named) = (&blocks[0], false);
    for block in &blocks[1..] {
        let overlaps = block.start <= reach.end;
        if overlaps && !is_named {
            let (earlier, later) = if reach.span < block.span { (reach, block) } else { (block, reach) };
            let (suspect, other) = if later.is_free() { (earlier, later) } else { (later, earlier) };
            let finding = if block.space == GENERATORS && !other.is_free() {
                about(suspect, &DUPLICATE_GENERATOR, format!("repeats {}", other.describe()))
                    .help("take the first id of <unused>, and raise its `start`")
            } else if other.is_free() {
                about(suspect, &RESERVATION_OVERLAP, format!("overlaps {}", other.describe()))
                    .help("take the new numbers out of the free block")
            } else {
                about(suspect, &RESERVATION_OVERLAP, format!("overlaps {}", other.describe()))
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
            let what = format!("follows a hole: {expected}..{} is in no block", block.start - 1);
            let mut finding =
                about(block, &RESERVATION_HOLE, what).help("close the hole, or declare it as a block with no vendor");
            finding
                .detail
                .related
                .extend(previous.map(|previous| (previous.span, "the block before the hole".to_owned())));
            finding
        })
    };
    previous.zip(blocks).filter_map(hole).collect()
}

fn misaligned(blocks: &[Block]) -> Vec<Finding> {
    let is_off = |block: &&Block| {
        [OPCODES, ENUMERANTS].contains(&&*block.space) && !block.is_free() && block.end % BLOCK_SIZE != BLOCK_SIZE - 1
    };
    let warn = |block: &Block| {
        about(block, &RESERVATION_ALIGNMENT, format!("does not end before a multiple of {BLOCK_SIZE}"))
            .help("reserve whole blocks")
    };
    blocks.iter().filter(is_off).map(warn).collect()
}
