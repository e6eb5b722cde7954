//! Conventions for new blocks and generator ids.

use crate::diagnostic::catalogue::{BLOCK_LENGTH, BLOCK_PLACE, CONTACT_MISSING, GENERATOR_ORDER};
use crate::diagnostic::{Finding, Rule};
use crate::diff::Change;

use crate::model::registry::Registry;
use crate::model::reservations::{BLOCK_SIZE, Block, ENUMERANTS, GENERATORS, OPCODES};

pub fn review(changes: &[Change], registry: &Registry) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (name, space) in &registry.reservations.spaces {
        let added = changes.iter().filter_map(Change::new_block);
        // An overlay keeps its blocks far away on purpose.
        let added = added.filter(|block| {
            block.space == *name && Some(block.span.file) == registry.input.base.reservations
        });
        let size = if [OPCODES, ENUMERANTS].contains(&name.as_str()) {
            BLOCK_SIZE
        } else {
            1
        };
        let lowest_free = space
            .iter()
            .find(|block| block.is_free() && block.end - block.start >= size - 1);
        for block in added {
            findings.extend(missing_contact(block));
            if (u64::from(block.end - block.start) + 1) % u64::from(size) != 0 {
                findings.push(
                    about(
                        &BLOCK_LENGTH,
                        block,
                        &format!("is no multiple of {size} long"),
                    )
                    .help("reserve whole blocks"),
                );
            }
            let rule = if name == GENERATORS {
                &GENERATOR_ORDER
            } else {
                &BLOCK_PLACE
            };
            if let Some(free) = lowest_free.filter(|free| free.start < block.start) {
                let finding = about(rule, block, "is not at the lowest free point")
                    .related(free.span, "this is lower");
                findings.push(
                    finding.help(format!("start at {}, as `spvreg reserve` does", free.start)),
                );
            } else if name == GENERATORS {
                findings.extend(out_of_order(block, space));
            }
        }
    }
    findings
}

pub fn missing_contact(new: &Block) -> Option<Finding> {
    let finding = || about(&CONTACT_MISSING, new, "names no contact");
    let help = r#"add comment="Contact NAME, ADDRESS", as `spvreg reserve --contact` does"#;
    (!new.has_comment).then(|| finding().help(help))
}

/// Whether the id stands before the next lower one in the file.
fn out_of_order(id: &Block, space: &[Block]) -> Option<Finding> {
    let place = space.partition_point(|other| other.start < id.start);
    let is_written = |other: &&Block| other.span.file == id.span.file && !other.is_free();
    let lower = space[..place].last().filter(is_written)?;
    if lower.span < id.span {
        return None;
    }
    let finding = about(
        &GENERATOR_ORDER,
        id,
        &format!("stands before {}", lower.describe()),
    );
    Some(
        finding
            .related(lower.span, "the lower one")
            .help("keep the ids in numerical order"),
    )
}

fn about(rule: &'static Rule, block: &Block, what: &str) -> Finding {
    rule.at(block.span, format!("{} {what}", block.describe()))
        .entry(block.path())
}
