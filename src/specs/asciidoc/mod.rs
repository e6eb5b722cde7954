//! AsciiDoc, as far as it decides which text and which cells a reader sees. It knows nothing of SPIR-V.

mod anchors;
mod attributes;
mod blocks;
mod document;
mod inline;
mod lines;
mod marks;
mod parser;
mod table;
#[cfg(test)]
mod tests;

pub use blocks::{Block, Cell, Table, Text, Unread, WIDEST};
pub use document::parse;
pub use inline::plain;
pub use lines::{Includes, include_target};
pub use table::cells_of_line;
