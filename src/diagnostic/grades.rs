//! The three scales on which a finding is graded.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[cfg(feature = "cli")]
impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// Who is hurt by a change, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Modules already compiled
    Binary,
    /// Code that names the entry
    Source,
    /// Tests that match disassembly
    Text,
    /// Tools that read the JSON
    Schema,
    /// No module and no name; a new optional operand is a new argument in Rust's `encode`
    Addition,
}

#[cfg(feature = "cli")]
impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::Binary => "binary",
            Self::Source => "source",
            Self::Text => "text",
            Self::Schema => "schema",
            Self::Addition => "addition",
        }
    }
}

/// What the outputs would be, if they were generated in spite of a fault.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outputs {
    /// The fault does not touch them. `--lenient` lets such a fault through.
    Sound,
    /// They build, but lack something that was written. Only a waiver lets such a fault through.
    Incomplete,
    /// They have a wrong value, or do not build.
    Wrong,
}
