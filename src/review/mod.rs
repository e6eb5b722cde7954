//! Judges a change rather than a tree: every gate runs, and only what the change brings is kept.

mod findings;
pub mod markdown;
mod outputs;
mod report;
mod specifications;

use std::path::Path;

pub use report::Review;

use crate::base::error::Result;
use crate::base::source::Sources;
use crate::check::Verdict;
use crate::diagnostic::Level;
use crate::diff::{self, gate};
use crate::disk::Location;

/// `base` is where `old` was read from.
pub fn review(
    base: &Location,
    old: &Verdict,
    new: &Verdict,
    specs: Option<&Path>,
    sources: &mut Sources,
) -> Result<Review> {
    let mut review = Review::default();
    review.findings.extend(findings::brought(old, new, sources));

    let sides = [old.registry(), new.registry()];
    let obstacles = new.uncomparable_with(old);
    let specs = specs.or(new.registry().input.defaults.specs.as_deref());
    if obstacles.is_empty() {
        let changes = diff::compare(old.registry(), new.registry());
        review.changes = gate::judge(sides, &changes, Some(Level::Source), true, sources);
        review.origins = diff::origins(&changes, sides);
        review
            .findings
            .extend(findings::new_waivers(sides, &review.changes, sources));
        match specs {
            Some(path) => {
                specifications::compare(&mut review, base, [old, new], &changes, path, sources)?
            }
            None => review
                .not_compared
                .push("any specification, as none was named with --specs".into()),
        }
    } else {
        // Nobody can say that nothing breaks, so a fault of the base fails the change too.
        review.findings.extend(old.unread());
        review
            .not_compared
            .push("the entries or any specification, as a side cannot be read in full".into());
    }
    if new.registry().input.base.reservations.is_none() {
        review
            .not_compared
            .push("the numbers with their reservations, as there is no spir-v.xml".into());
    }
    outputs::compare(&mut review, new, sources)?;
    Ok(review)
}
