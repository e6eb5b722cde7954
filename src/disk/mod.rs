//! The only code that touches files.

mod builtin;
pub mod ledger;
mod load;
mod locate;
mod store;
mod write;

pub use load::{TemplateFiles, load, load_templates};
pub use locate::Location;
pub use store::{builtin_manifest, holds, read_bytes, read_source};
pub use write::{Transaction, real_path};
