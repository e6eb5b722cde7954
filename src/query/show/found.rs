//! What a query can lead to.

use serde_json::Value;

use crate::base::text::printable;
use crate::model::grammar::Kind;
use crate::model::registry::Unit;
use crate::query::enabling::Listed;

#[derive(Clone, Copy)]
pub enum Found<'a> {
    Entry(Listed<'a>),
    Kind(&'a Unit, &'a Kind),
    Extension(&'a str),
    Set(&'a Unit),
    /// An index into the guide's versions.
    Version(usize),
}

impl Found<'_> {
    /// A key by which to drop what was found twice.
    pub fn identity(self) -> String {
        match self {
            Self::Entry(listed) => listed.path(),
            Self::Kind(unit, kind) => format!("kind:{}{}", unit.scope, kind.name),
            Self::Extension(name) => format!("extension:{name}"),
            Self::Set(unit) => format!("set:{}", unit.name()),
            Self::Version(index) => format!("version:{index}"),
        }
    }
}

/// What a query turned out to stand for.
#[derive(Default)]
pub struct Decoded<'a> {
    pub found: Vec<Found<'a>>,
    /// The JSON of each meaning that a word or a mask has, and of what a line has that is unknown.
    pub readings: Vec<Value>,
    /// The same as lines of text.
    pub readings_text: String,
    /// One of the readings is a valid one. A word needs no more than that.
    pub is_valid: bool,
    /// The names of a line that mean nothing where they stand, or a mask's bits that have no name.
    pub unknown: Vec<String>,
}

impl<'a> Decoded<'a> {
    /// One reading. `text` says in words what `reading` says, as the reference page does.
    pub fn reading(mut reading: Value, text: String, is_valid: bool) -> Self {
        reading["text"] = text.as_str().into();
        Self {
            readings: vec![reading],
            readings_text: printable(&text) + "\n",
            is_valid,
            ..Self::default()
        }
    }

    pub fn with(mut self, found: impl IntoIterator<Item = Found<'a>>) -> Self {
        self.found.extend(found);
        self
    }

    pub fn is_empty(&self) -> bool {
        self.readings.is_empty() && self.found.is_empty()
    }

    /// Whether the query was understood, and no part of it is unknown.
    pub fn is_answered(&self) -> bool {
        (self.is_valid || !self.found.is_empty()) && self.unknown.is_empty()
    }

    pub fn and(mut self, other: Self) -> Self {
        self.found.extend(other.found);
        self.readings.extend(other.readings);
        self.readings_text += &other.readings_text;
        self.is_valid |= other.is_valid;
        self.unknown.extend(other.unknown);
        self
    }
}
