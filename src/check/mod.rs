//! The checkers, a file for each family of rules.

mod availability;
mod checker;
mod collisions;
mod cycles;
mod duplicates;
mod habits;
mod kept;
mod manifest;
mod names;
#[cfg(feature = "cli")]
mod novelty;
mod numbers;
mod operands;
mod order;
mod overlays;
mod phases;
mod references;
mod repeats;
mod reservations;
mod rolling;
mod shape;

mod unused;
mod verdict;

use checker::Checker;
pub use verdict::{Checked, CoreVersion, Verdict, load};
#[cfg(feature = "cli")]
pub use {
    novelty::{OldFindings, PrimaryNames},
    verdict::check,
};
