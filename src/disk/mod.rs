//! The only code that touches files.

mod builtin;
mod discover;
mod files;
mod git;
mod kept;
pub mod ledger;
mod load;
mod locate;
#[cfg(feature = "cli")]
pub mod project;
mod repository;
mod store;
#[cfg(feature = "cli")]
mod tags;
#[cfg(feature = "cli")]
mod walk;
mod write;

pub use discover::{find_upward, path_in_checkout};
pub use files::{
    add_source, exists, holds, is_folder, is_same_file, is_within, read_bytes, read_source, shown,
};
pub use kept::load_kept;
pub use load::{TemplateFiles, load, load_templates};
pub use locate::Location;
pub use store::builtin_manifest;
#[cfg(feature = "cli")]
pub use tags::Tagged;
#[cfg(feature = "cli")]
pub use walk::files_under;
pub use write::{Transaction, real_path};
