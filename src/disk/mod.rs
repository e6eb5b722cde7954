//! The only code that touches files.

mod load;
mod locate;
mod store;
mod write;

pub use load::{load, load_templates};
pub use locate::Location;
pub use store::{builtin_manifest, holds, read_bytes, read_source};
pub use write::{Transaction, real_path};
