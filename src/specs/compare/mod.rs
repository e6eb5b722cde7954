//! Holds the registry against the specifications. Either side may be wrong, so each finding shows both.

pub mod capabilities;
mod coverage;
pub mod extensions;
mod findings;
mod names;
mod numbers;
pub mod operands;
pub mod provisional;
mod report;
pub mod requirements;

pub use coverage::Coverage;
pub use report::{compare, unreadable};
