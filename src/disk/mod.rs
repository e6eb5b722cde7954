//! The only code that touches files.

mod builtin;
mod files;
mod kept;
pub mod ledger;
mod load;
mod locate;
mod store;
mod write;

#[cfg(feature = "cli")]
mod base;
#[cfg(feature = "cli")]
mod discover;
#[cfg(feature = "cli")]
mod git;
#[cfg(feature = "cli")]
pub mod project;
#[cfg(feature = "cli")]
mod repository;
#[cfg(feature = "cli")]
mod revisions;
#[cfg(feature = "cli")]
mod walk;

#[cfg(unix)]
pub use files::link_to_each;
pub use files::{exists, find_upward, is_folder, is_same_file, is_within, read_bytes, read_source};
#[cfg(feature = "cli")]
pub use load::load_set_headers;
pub use load::{TemplateFiles, load, load_templates};
pub use locate::Location;
pub use write::{Transaction, real_path};
#[cfg(feature = "cli")]
pub use {
    base::Base,
    discover::path_in_checkout,
    files::{add_source, holds, shown},
    kept::{is_header, load_kept},
    load::read_builtin,
    revisions::Tagged,
    walk::files_under,
};
