//! Compares the meaning of two registries. Each difference is a `Change`, graded by who is hurt.

mod availability;
mod blocks;
mod change;
mod comparison;
pub mod conventions;
mod describe;
pub mod digest;
mod editions;
mod entries;
mod extensions;
mod facts;
pub mod gate;
mod implications;
mod keys;
mod kinds;
pub mod lock;
pub mod markdown;
mod names;
mod origins;
mod outer;
mod sides;
mod skipped;

pub use change::{Change, EntryChange, KindChange, Pair};
pub use editions::{compare, compare_versions, findings, grade};
pub use facts::set_facts;
pub use origins::origins;
pub use sides::{Side, Surroundings, pair_units};
