//! What could not be read of a grammar. Each such fault is reported once, by the reader, and the
//! rules that reason from what is absent keep quiet about it.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::{Entry, Kind};
use crate::base::source::{Name, Span};
use crate::model::grammar::TableOf;

/// Of core or one set, over all its files.
#[derive(Default)]
pub struct Damage {
    /// A whole file could not be parsed.
    pub is_unreadable: bool,
    pub kinds: Lost,
    pub classes: Lost,
    /// The entries whose list of operands is not the one that was meant.
    pub(super) faulty_operands: HashSet<Span>,
    tables: BTreeMap<TableOf<String>, TableDamage>,
}

#[derive(Default)]
pub struct TableDamage {
    /// Names of records that are not in the table. They stay known, so that uses raise no errors.
    pub unnumbered: Vec<Name>,
    pub names: Lost,
    /// The numbers of the entries with an unreadable field.
    pub(super) partly_read: HashSet<u32>,
}

/// How many definitions had no usable name.
#[derive(Clone, Copy, PartialEq)]
pub enum Lost {
    Count(usize),
    /// The whole list is missing or unreadable.
    All,
}

impl Damage {
    pub fn table(&self, of: TableOf<&Kind>) -> Option<&TableDamage> {
        if self.tables.is_empty() {
            return None;
        }
        self.tables.get(&of.name().map(str::to_owned))
    }

    pub fn table_mut(&mut self, of: TableOf<&str>) -> &mut TableDamage {
        self.tables.entry(of.map(str::to_owned)).or_default()
    }

    pub fn unnumbered(&self, of: TableOf<&Kind>) -> &[Name] {
        self.table(of).map_or(&[], |table| &table.unnumbered)
    }

    pub fn lost_names(&self, of: TableOf<&Kind>) -> Lost {
        self.table(of).map_or(Lost::NONE, |table| table.names)
    }

    pub fn is_partly_read(&self, of: TableOf<&Kind>, entry: &Entry) -> bool {
        self.table(of)
            .is_some_and(|table| table.partly_read.contains(&entry.number.value))
    }

    pub fn has_faulty_operands(&self, entry: &Entry) -> bool {
        self.faulty_operands.contains(&entry.span)
    }
}

impl Lost {
    pub const NONE: Self = Self::Count(0);
    pub const ONE: Self = Self::Count(1);

    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Count(first), Self::Count(second)) => Self::Count(first + second),
            _ => Self::All,
        }
    }
}

impl Default for Lost {
    fn default() -> Self {
        Self::NONE
    }
}
