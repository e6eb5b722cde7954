//! The extensions' specifications: reading them, and holding them against the registry.
//!
//! Each folder uses only those before it: `asciidoc`, `definitions`, `link`, `compare`.

pub mod asciidoc;
pub mod compare;
pub mod definitions;
pub mod link;
mod load;
mod published;

pub use compare::{compare, unreadable};
pub use load::load;
pub use published::published;
