//! Compares the meaning of two registries. Each difference is a `Change`, graded by who is hurt.

mod availability;
mod blocks;
mod change;
pub mod conventions;
mod describe;
pub mod digest;
mod editions;
mod entries;
mod facts;
mod implications;
mod kinds;
pub mod lock;
pub mod markdown;
mod names;
mod outer;
mod skipped;

pub use change::Change;
pub use change::{EntryChange, KindChange, Pair};
pub use editions::{Side, Surroundings, compare, findings, grade, pair_units};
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
