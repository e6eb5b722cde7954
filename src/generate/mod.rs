//! From a checked registry to files: targets, then a plan in memory, then the disk.

pub mod ledger;
mod plan;
mod render;
mod sync;
mod target;
pub mod vanished;

use std::collections::BTreeMap;

pub use plan::{Plan, Request};
pub use sync::{State, Survey};
pub use target::Targets;

use crate::source::FileId;

/// The files of all targets, by `target/name`.
pub type TemplateFiles = BTreeMap<String, FileId>;

/// Whether a path stays inside the output folder, and can stand in a build file as it is.
fn is_output_path(path: &str) -> bool {
    let is_plain = |part: &str| crate::text::is_plain(part, "._-+") && !part.ends_with('.');
    path != ledger::FILE_NAME && path.split('/').all(|part| is_plain(part) && !part.eq_ignore_ascii_case(".git"))
}
