//! Compares the meaning of two registries. Each difference is a `Change`, graded by who is hurt.

mod availability;
mod blocks;
mod change;
mod comparison;
#[cfg(feature = "cli")]
pub mod conventions;
mod describe;
pub mod digest;
mod editions;
mod entries;
mod extensions;
mod facts;
#[cfg(feature = "cli")]
pub mod gate;
mod keys;
mod kinds;
pub mod lock;
mod names;
#[cfg(feature = "cli")]
mod origins;
mod outer;
#[cfg(feature = "cli")]
pub mod release_notes;
mod sides;
mod skipped;

pub use change::Change;
pub use editions::{compare, compare_versions, findings, grade};
pub use facts::set_facts;
pub use sides::Side;
#[cfg(feature = "cli")]
pub use {
    change::Topic,
    change::{EntryChange, KindChange, Pair},
    origins::origins,
    sides::{pair_units, surviving_units},
};
