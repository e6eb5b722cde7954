//! One entry as a table gives it.

use super::operand::Operand;
use crate::base::source::{Name, Span, Spanned};
use crate::specs::asciidoc::Unread;

/// What the text says of one field. Only a stated one can disagree with the grammar.
pub enum Field<T> {
    Stated(Spanned<T>),
    Silent,
    Unreadable(Unread),
}

impl<T> Field<T> {
    pub fn stated(&self) -> Option<&Spanned<T>> {
        match self {
            Self::Stated(value) => Some(value),
            Self::Silent | Self::Unreadable(_) => None,
        }
    }

    pub fn unread(&self) -> Option<&Unread> {
        match self {
            Self::Unreadable(unread) => Some(unread),
            Self::Stated(_) | Self::Silent => None,
        }
    }
}

/// An instruction's table, an enumerant's row, or a token.
pub struct Definition {
    pub name: Name,
    pub number: Field<u32>,
    /// The number is only a placeholder, such as `TBD`.
    pub awaits_number: bool,
    /// The number is written as masks are.
    pub is_bit_pattern: bool,
    /// A fixed word count that the operands do not add up to, and their sum.
    pub wrong_word_count: Option<(Spanned<u32>, usize)>,
    pub operands: Field<Operands>,
    /// The description speaks of operands, but not so that they can be listed.
    pub hints_at_operands: bool,
    /// Those that enable it; for a capability, those that it implicitly declares.
    pub capabilities: Field<Vec<String>>,
    /// The row gives capabilities for some uses of the enumerant, and others may need none.
    pub lists_uses: bool,
    /// The entry that its description gives as the same, as in `Alias for X`.
    pub synonym: Option<String>,
}

impl Definition {
    pub fn new(name: Name, number: Field<u32>) -> Self {
        Self {
            name,
            number,
            awaits_number: false,
            is_bit_pattern: false,
            wrong_word_count: None,
            hints_at_operands: false,
            operands: Field::Silent,
            capabilities: Field::Silent,
            lists_uses: false,
            synonym: None,
        }
    }
}

pub struct Operands {
    pub list: Vec<Operand>,
    /// They come from a description, which is sure only of whether there are any.
    pub are_described: bool,
}

/// The definitions of one table.
pub struct Group {
    pub sort: Sort,
    pub span: Span,
    pub titles: Titles,
    pub definitions: Vec<Definition>,
    /// The rows that have no name.
    pub nameless: Vec<Unread>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Instructions,
    SetInstructions,
    /// Rows of names and values. Only their use shows whether they are those of an operand kind.
    Enumerants,
    /// Bare names and numbers of any sort, as in a table of token assignments.
    Tokens,
}

/// The words round a table that may name its kind, or its instructions' class. Any of them can be wrong.
#[derive(Clone, Default)]
pub struct Titles {
    /// The table's header over the names.
    pub header: String,
    /// The section of the SPIR-V specification that the paragraph before the table modifies.
    pub lead: String,
    /// The last section that was named, in a heading or in a sentence.
    pub section: String,
}
