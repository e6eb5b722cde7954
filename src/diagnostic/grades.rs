//! The three scales on which a finding is graded.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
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

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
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
