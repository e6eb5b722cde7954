//! What could not be read of a grammar. The reader reports each such fault once. A rule that
//! objects to something being absent looks here first, so that one mistake gives one error.

use std::collections::{BTreeMap, BTreeSet};

use smol_str::SmolStr;

use super::{Entry, Kind, TableOf};
use crate::base::source::{Name, Span};

/// In place of a count of definitions: the whole list is missing or unreadable.
pub const WHOLE_LIST: usize = usize::MAX;

/// What could not be read in all the files of core, or of one set.
#[derive(Default)]
pub struct Unread {
    /// A whole file could not be parsed.
    pub whole_file: bool,
    /// How many kinds have no usable name.
    pub nameless_kinds: usize,
    /// How many classes have no usable tag.
    pub nameless_classes: usize,
    /// The entries whose list of operands could not be read in full.
    pub faulty_operands: BTreeSet<Span>,
    tables: BTreeMap<TableOf<SmolStr>, UnreadEntries>,
}

#[derive(Default)]
pub struct UnreadEntries {
    /// The names of entries that are left out of the table. A use of one is no further error.
    pub unnumbered: Vec<Name>,
    /// How many entries have no usable name.
    pub nameless: usize,
    /// The numbers of the entries with an unreadable field.
    pub partly_read: BTreeSet<u32>,
}

impl Unread {
    pub fn table(&self, of: TableOf<&Kind>) -> &UnreadEntries {
        static NONE: UnreadEntries = UnreadEntries {
            unnumbered: Vec::new(),
            nameless: 0,
            partly_read: BTreeSet::new(),
        };
        let key = of.map(|kind| kind.name.value.clone());
        self.tables.get(&key).unwrap_or(&NONE)
    }

    pub fn table_mut(&mut self, of: TableOf<&str>) -> &mut UnreadEntries {
        self.tables.entry(of.map(SmolStr::from)).or_default()
    }

    pub fn is_partly_read(&self, of: TableOf<&Kind>, entry: &Entry) -> bool {
        self.table(of).partly_read.contains(&entry.number.value)
    }
}
