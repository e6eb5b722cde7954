//! Conventions for new blocks and generator ids.

use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{BLOCK_LENGTH, BLOCK_PLACE, CONTACT_MISSING, GENERATOR_ORDER};
use crate::diff::Change;
use crate::model::registry::Registry;
use crate::model::reservations::{Block, GENERATORS, block_step};

pub fn review(changes: &[Change], registry: &Registry) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (name, space) in &registry.reservations.spaces {
        let size = block_step(name);
        let misplaced = match name.as_str() {
            GENERATORS => &GENERATOR_ORDER,
            _ => &BLOCK_PLACE,
        };
        let has_room = |block: &&Block| block.is_free() && block.end - block.start >= size - 1;
        let lowest_free = space.iter().find(has_room);
        for block in changes.iter().filter_map(Change::new_block) {
            // An overlay keeps its blocks far away on purpose.
            if block.space != *name || Some(block.span.file) != registry.input.base.reservations {
                continue;
            }
            findings.extend(missing_contact(block));
            if (u64::from(block.end - block.start) + 1) % u64::from(size) != 0 {
                let what = format!("is no multiple of {size} long");
                let finding = block.finding(&BLOCK_LENGTH, what);
                findings.push(finding.help("reserve whole blocks"));
            }
            if let Some(free) = lowest_free.filter(|free| free.start < block.start) {
                let finding = block.finding(misplaced, "is not at the lowest free point");
                let help = format!("start at {}, as `spvreg reserve` does", free.start);
                findings.push(finding.related(free.span, "this is lower").help(help));
            } else if name == GENERATORS {
                findings.extend(out_of_order(block, space));
            }
        }
    }
    findings
}

pub fn missing_contact(new: &Block) -> Option<Finding> {
    let finding = || new.finding(&CONTACT_MISSING, "names no contact");
    let help = r#"add comment="Contact NAME, ADDRESS", as `spvreg reserve --contact` does"#;
    (!new.has_comment).then(|| finding().help(help))
}

/// A finding if the file has the generator id before the next lower one.
fn out_of_order(id: &Block, space: &[Block]) -> Option<Finding> {
    let place = space.partition_point(|other| other.start < id.start);
    let is_written = |other: &&Block| other.span.file == id.span.file && !other.is_free();
    let lower = space[..place].last().filter(is_written)?;
    let what = format!("stands before {}", lower.describe());
    let finding = id.finding(&GENERATOR_ORDER, what);
    let finding = finding.related(lower.span, "the lower one");
    (lower.span >= id.span).then(|| finding.help("keep the ids in numerical order"))
}
