//! From a checked registry to files: targets, then a plan in memory, then the disk.

mod filters;
mod mentions;
mod pipeline;
mod plan;
mod render;
mod selection;
mod sync;
mod target;
#[cfg(feature = "cli")]
pub mod vanished;
mod view;

pub use pipeline::plan;
pub use selection::Options;
pub use sync::Survey;
use target::Targets;
#[cfg(feature = "cli")]
pub use {
    plan::Plan,
    sync::{Difference, State},
};
