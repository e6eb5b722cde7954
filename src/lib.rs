//! Validates the SPIR-V grammar registry and renders headers, Rust tables and build files from it.
//!
//! The public library is [`Build`], for build scripts. Everything else is reached through the
//! `spvreg` command.

#[cfg(feature = "cli")]
mod author;
mod base;
mod cargo;
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod diagnostic;
mod diff;
mod disk;

mod generate;
mod json;
mod model;
#[cfg(feature = "cli")]
mod pin;

#[cfg(feature = "cli")]
mod query;
#[cfg(feature = "cli")]
mod review;
#[cfg(feature = "cli")]
mod specs;

pub use cargo::{Build, CargoInstructions};
