//! Compares the meaning of two registries. Each difference is a `Change`, graded by who is hurt.

mod availability;
#[cfg(feature = "cli")]
mod blocks;
mod change;
#[cfg(feature = "cli")]
pub mod conventions;
mod describe;
#[cfg(feature = "cli")]
mod editions;
mod entries;
#[cfg(feature = "cli")]
mod facts;
mod implications;
mod kinds;
#[cfg(feature = "cli")]
pub mod markdown;
#[cfg(feature = "cli")]
mod names;
#[cfg(feature = "cli")]
mod outer;
#[cfg(feature = "cli")]
mod skipped;

pub use change::Change;
#[cfg(feature = "cli")]
pub use change::{EntryChange, KindChange, Pair};
#[cfg(feature = "cli")]
pub use editions::{Side, Surroundings, compare, findings, grade, pair_units};
#[cfg(feature = "cli")]
pub use facts::set_facts;

use crate::model::registry::followers::Followers;
use crate::model::registry::{Edition, Unit};
use availability::Capabilities;
use kinds::KindNames;

/// One unit before and after.
struct Comparison<'a, 'c> {
    old: &'a Unit,
    new: &'a Unit,
    capabilities: &'c Capabilities<'a>,
    followers: &'c Followers<'a>,
    kind_names: KindNames<'a>,
    changes: Vec<Change<'a>>,
}

/// The changes between two versions of one set that stand side by side.
pub fn compare_versions<'a>(edition: &'a Edition, old: &'a Unit, new: &'a Unit) -> Vec<Change<'a>> {
    let mut comparison = Comparison {
        old,
        new,
        capabilities: &Capabilities::new(edition, edition),
        followers: &Followers::of(edition),
        kind_names: KindNames::default(),
        changes: Vec::new(),
    };
    comparison.grammars();
    comparison.changes
}
