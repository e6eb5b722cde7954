//! From a checked registry to files: targets, then a plan in memory, then the disk.

mod filters;
mod mentions;
mod pipeline;
mod plan;
mod render;
#[cfg(feature = "cli")]
pub mod replaced;
mod selection;
mod sync;
mod target;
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
