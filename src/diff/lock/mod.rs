//! `spvreg.lock`: all that `diff` compares of a registry, one entry a line, and its digest.

mod read;
mod write;

pub use read::{is_lock, later_format, read};
pub use write::text;

pub const FILE_NAME: &str = "spvreg.lock";

/// Format 1 lacks the manifest, the reservations, the classes and most facts of the sets.
const FORMAT: u32 = 2;
