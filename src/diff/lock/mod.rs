//! `spvreg.lock`: all that `diff` compares of a registry, one entry a line, and its digest.

mod read;
mod record;
#[cfg(feature = "cli")]
mod write;

#[cfg(feature = "cli")]
pub use write::{is_lock, later_format, text};

use super::digest::digest;
use crate::base::source::Source;
use crate::diagnostic::{Finding, Level};
use crate::model::registry::Registry;

pub const FILE_NAME: &str = "spvreg.lock";

pub struct Comparison {
    pub matches: bool,
    /// The differences from the lock file, each as an error.
    pub changes: Vec<Finding>,
    /// What the lock file is too old to hold.
    pub not_compared: Vec<String>,
}

/// The error is about the lock file itself.
pub fn compare(stored: &Source, registry: &Registry) -> Result<Comparison, Finding> {
    let lock = read::read(stored, registry)?;
    let mut changes = super::findings(&super::compare(&lock, registry));
    super::grade(&mut changes, Some(Level::Addition));
    Ok(Comparison {
        matches: changes.is_empty() && lock.digest == digest(&registry.editions),
        changes,
        not_compared: lock.not_compared,
    })
}
