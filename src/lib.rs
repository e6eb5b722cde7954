//! Validates the SPIR-V grammar registry and renders headers, Rust tables and build files from it.
//!
//! The public library is [`Build`], for build scripts. Everything else is reached through the
//! `spvreg` command.

// Much of what only the command line calls shares its files with what `Build` needs.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod cargo;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod diff;
mod digest;
mod disk;
mod edit;
mod error;
mod finding;
mod fix;
#[cfg(all(feature = "cli", any(test, fuzzing)))]
#[doc(hidden)]
pub mod fuzz;
mod gaps;
mod generate;
mod grammar;
mod import;
mod input;
mod json;
mod limits;
mod lock;
mod manifest;
mod naming;
mod parallel;
mod registry;
mod report;
mod reservations;
mod rules;
mod show;
mod source;
mod text;
mod view;

pub use cargo::{Build, CargoInstructions};
