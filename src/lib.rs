//! Validates the SPIR-V grammar registry and renders headers, Rust tables and build files from it.
//!
//! The public library is [`Build`], for build scripts. Everything else is reached through the
//! `spvreg` command.

mod analysis;
#[cfg(feature = "cli")]
mod author;
mod base;
mod cargo;
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod diagnostic;
mod disk;
#[cfg(all(feature = "cli", any(test, fuzzing)))]
#[doc(hidden)]
pub mod fuzz;
mod generate;
mod json;
mod model;

pub use cargo::{Build, CargoInstructions};
