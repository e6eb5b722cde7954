//! The only code that touches files.

mod builtin;
#[cfg(feature = "cli")]
mod discover;
#[cfg(feature = "cli")]
mod git;
mod kept;
pub mod ledger;
mod load;
mod locate;
#[cfg(feature = "cli")]
pub mod project;
#[cfg(feature = "cli")]
mod specs;
mod store;
mod write;

#[cfg(feature = "cli")]
pub use discover::{find_upward, path_in_checkout};
#[cfg(feature = "cli")]
pub use kept::load_kept;
pub use load::{TemplateFiles, load, load_templates};
pub use locate::Location;
#[cfg(feature = "cli")]
pub use specs::load_specifications;
#[cfg(feature = "cli")]
pub use store::{builtin_manifest, read_source};
pub use store::{exists, holds, is_folder, is_same_file, is_within, read_bytes};
pub use write::{Transaction, real_path};
