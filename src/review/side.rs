//! One side of a review.

use crate::check::Verdict;
use crate::disk::Location;
use crate::model::registry::Registry;

/// The registry before or after the change, and where it was read.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub location: &'a Location,
    pub verdict: &'a Verdict,
}

impl<'a> Side<'a> {
    pub fn registry(self) -> &'a Registry {
        self.verdict.registry()
    }
}
