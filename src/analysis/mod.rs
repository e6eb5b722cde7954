//! Questions about a linked registry. They put up with one that has errors.

pub mod diff;
pub mod digest;
pub mod enabling;
pub mod gaps;
#[cfg(feature = "cli")]
mod inventory;
#[cfg(feature = "cli")]
pub mod lock;
#[cfg(feature = "cli")]
mod lost;
#[cfg(feature = "cli")]
pub mod restore;
#[cfg(feature = "cli")]
pub mod show;
pub mod symbols;
#[cfg(feature = "cli")]
pub mod uses;
