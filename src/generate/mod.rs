//! From a checked registry to files: targets, then a plan in memory, then the disk.

mod filters;
mod pattern;
mod plan;
mod render;
pub mod selection;
mod sync;
mod target;
pub mod vanished;
mod view;

pub use plan::{Plan, Request};
pub use sync::State;
pub use sync::Survey;
pub use target::Targets;
