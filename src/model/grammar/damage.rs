//! What could not be read of a grammar. Each such fault is reported once, by the reader, and the
//! rules that reason from what is absent keep quiet about it.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::{Entry, Kind};
use crate::base::source::{Name, Span};

/// Of core or one set, over all its files.
#[derive(Default)]
pub struct Damage {
    /// A whole file could not be parsed.
    pub is_unreadable: bool,
    pub kinds: Lost,
    pub classes: Lost,
    /// The entries whose list of operands is not the one that was meant.
    pub(super) faulty_operands: HashSet<Span>,
    /// By the kind's name; `None` for the instructions.
    tables: BTreeMap<Option<String>, TableDamage>,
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
    pub fn table(&self, kind: Option<&Kind>) -> Option<&TableDamage> {
        if self.tables.is_empty() {
            return None;
        }
        self.tables.get(&kind.map(|kind| kind.name.to_string()))
    }

    pub fn table_mut(&mut self, kind: Option<&str>) -> &mut TableDamage {
        self.tables.entry(kind.map(str::to_owned)).or_default()
    }

    pub fn unnumbered(&self, kind: Option<&Kind>) -> &[Name] {
        self.table(kind).map_or(&[], |table| &table.unnumbered)
    }

    pub fn lost_names(&self, kind: Option<&Kind>) -> Lost {
        self.table(kind).map_or(Lost::NONE, |table| table.names)
    }

    pub fn is_partly_read(&self, kind: Option<&Kind>, entry: &Entry) -> bool {
        self.table(kind)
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
