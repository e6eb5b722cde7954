//! Reads a file's code into an outline.

pub mod c;
pub mod rust;
mod scanner;
