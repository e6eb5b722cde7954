//! Questions about a linked registry. They put up with one that has errors.

pub mod diff;
pub mod digest;
pub mod enabling;
pub mod gaps;
#[cfg(feature = "cli")]
pub mod lock;
#[cfg(feature = "cli")]
pub mod show;
