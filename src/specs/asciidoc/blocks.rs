//! What a document shows.

use std::cell::OnceCell;

use super::inline;
use crate::base::source::{Span, Spanned};

/// Far more columns or rows than any cell spans.
pub const WIDEST: usize = 64;

/// A line, with its attributes replaced and its inline markup still there.
pub type Text = Spanned<String>;

/// A place that could not be read, and why.
pub type Unread = Spanned<String>;

pub enum Block {
    Heading(Text),
    Paragraph(Vec<Text>),
    /// Lines that are shown as they are written.
    Listing(Vec<Text>),
    Table(Table),
}

#[derive(Clone)]
pub struct Table {
    /// The opening delimiter.
    pub span: Span,
    /// The number of columns: as `cols` states it, or else that of the first line.
    pub width: usize,
    /// All of them, even where they fill no whole row.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Default)]
pub struct Cell {
    /// Without the nested tables.
    pub markup: String,
    /// The first line of its text, or else its separator.
    pub span: Span,
    pub columns: usize,
    pub rows: usize,
    /// No other cell's text comes before it on its line.
    pub starts_line: bool,
    pub nested: Vec<Table>,
    /// Made when it is first asked for, as most cells are prose that nobody reads.
    pub(super) plain: OnceCell<String>,
}

impl Cell {
    pub fn plain(&self) -> &str {
        self.plain.get_or_init(|| inline::plain(&self.markup))
    }

    pub fn is_blank(&self) -> bool {
        self.plain().is_empty()
    }

    /// Whether `plain` has only the start of it.
    pub fn is_long(&self) -> bool {
        self.markup.len() > inline::SIGNIFICANT_CHARS
    }
}
