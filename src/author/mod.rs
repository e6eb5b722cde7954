//! The commands that write the registry itself.

pub mod add;
pub mod adopt;
mod draft;
pub mod fix;
mod grammar_editor;
pub mod import;
pub mod rename;
pub mod reserve;
mod xml_editor;

pub use draft::{Changed, Draft};
