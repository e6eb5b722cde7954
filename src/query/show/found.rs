//! What a query can lead to.

use serde::Serialize;

use crate::model::grammar::{Kind, Operand};
use crate::model::registry::Unit;
use crate::query::enabling::Listed;

#[derive(Clone, Copy)]
pub enum Found<'a> {
    Entry(Listed<'a>),
    Kind(&'a Unit, &'a Kind),
    Extension(&'a str),
    Set(&'a Unit),
    /// An index of the guide's versions.
    Version(usize),
}

impl Found<'_> {
    /// The same for the same thing, however it was reached.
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
    pub readings: Vec<Reading<'a>>,
    pub found: Vec<Found<'a>>,
}

/// One meaning of a word or a mask, or what was not understood of a line.
#[derive(Serialize)]
pub struct Reading<'a> {
    #[serde(flatten)]
    pub meaning: Meaning<'a>,
    /// The same in words, as the reference page has it.
    pub text: String,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Meaning<'a> {
    /// The other readings are of the word with its bytes reversed.
    Swapped {
        word: u32,
    },
    Magic,
    Version {
        version: String,
    },
    Generator {
        id: u32,
        vendor: &'a str,
        tool: Option<&'a str>,
        tool_version: u32,
    },
    Instruction {
        opcode: u32,
        word_count: u32,
        name: Option<&'a str>,
        /// The instruction exists, and can have that many words.
        fits: bool,
    },
    Mask {
        set: Option<&'a str>,
        kind: &'a str,
        value: u32,
        bits: Vec<&'a str>,
        unknown_bits: u32,
        /// In the order in which they follow the mask.
        operands: Vec<BitOperand<'a>>,
    },
    Unknown {
        words: Vec<String>,
    },
}

#[derive(Serialize)]
pub struct BitOperand<'a> {
    pub bit: &'a str,
    #[serde(flatten)]
    pub operand: &'a Operand,
}

impl<'a> Decoded<'a> {
    pub fn read(&mut self, meaning: Meaning<'a>, text: String) {
        self.readings.push(Reading { meaning, text });
    }

    pub fn is_empty(&self) -> bool {
        self.readings.is_empty() && self.found.is_empty()
    }

    /// Whether the query was understood, and no part of it is unknown. A word needs only one of
    /// its readings to hold.
    pub fn is_answered(&self) -> bool {
        let mut is_answered = !self.found.is_empty();
        for reading in &self.readings {
            match reading.meaning {
                Meaning::Unknown { .. }
                | Meaning::Mask {
                    unknown_bits: 1.., ..
                } => return false,
                Meaning::Swapped { .. } | Meaning::Instruction { fits: false, .. } => {}
                _ => is_answered = true,
            }
        }
        is_answered
    }

    pub fn append(&mut self, other: Self) {
        self.readings.extend(other.readings);
        self.found.extend(other.found);
    }
}
