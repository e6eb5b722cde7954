//! What was compared, counted from the grammar's side.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::diagnostic::EntryPath;

/// Which fields of an entry were held against a specification.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub struct Compared {
    pub number: bool,
    pub operands: bool,
    pub capabilities: bool,
}

/// It prints as one line.
#[derive(Default)]
pub struct Coverage {
    pub(super) entries: BTreeMap<EntryPath, Compared>,
    pub(super) line: String,
}

impl Coverage {
    /// `entry` has its primary name. Of one that no specification defines, nothing was compared.
    pub fn of(&self, entry: &EntryPath) -> Compared {
        self.entries.get(entry).copied().unwrap_or_default()
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.line)
    }
}
