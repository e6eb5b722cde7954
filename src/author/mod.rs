//! The commands that write the registry itself.

pub mod import;
