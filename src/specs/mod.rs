//! The extensions' specifications: reading them, and holding them against the registry.

mod compare;
mod load;
mod published;
pub mod read;

pub use compare::{compare, coverage, unreadable};
pub use load::load;
pub use published::published;
