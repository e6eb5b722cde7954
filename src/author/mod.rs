//! The commands that write the registry itself.

pub mod add;
pub mod adopt;
mod draft;
mod grammar_editor;
pub mod import;
pub mod rename;
pub mod reserve;

pub use draft::{Changed, Draft};
mod xml_editor;
