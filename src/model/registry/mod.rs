//! The linked registry: every grammar as written, and merged with its overlays.

pub mod extensions;
pub mod followers;
pub mod history;
mod link;
pub mod merge;
mod overlay;
pub mod overlay_text;
pub mod usage;

use foldhash::HashMap;

pub use link::{Losses, link};

use crate::base::source::Sources;
use crate::diagnostic::{EntryPath, Scope};
use crate::model::grammar::{CAPABILITY, Entry, Grammar, Kind, Table};
use crate::model::input::{CURRENT, Input, grammar_file_name};
use crate::model::manifest::{Manifest, Set};
use crate::model::reservations::{Reservations, Space};

/// What the files mean, as far as they could be read. It may break any rule.
pub struct Registry {
    pub sources: Sources,
    pub input: Input,
    pub manifest: Manifest,
    /// The current edition, then the frozen ones.
    pub editions: Vec<Edition>,
    pub reservations: Reservations,
}

impl Registry {
    pub fn current(&self) -> &Edition {
        &self.editions[0]
    }

    pub fn units(&self) -> impl Iterator<Item = (&Edition, &Unit)> {
        self.editions
            .iter()
            .flat_map(|edition| edition.units.iter().map(move |unit| (edition, unit)))
    }

    /// The space of spir-v.xml in which the list's numbers are reserved. Sets have none.
    pub fn space_of(&self, list: List) -> Option<Space<'_>> {
        match list.unit.set {
            None => self.reservations.space_of(list.kind, &self.manifest),
            Some(_) => None,
        }
    }
}

/// One folder of grammars.
pub struct Edition {
    pub name: String,
    /// Core, then the sets by name.
    pub units: Vec<Unit>,
}

impl Edition {
    pub fn is_frozen(&self) -> bool {
        self.name != CURRENT
    }

    pub fn core(&self) -> &Unit {
        &self.units[0]
    }

    pub fn sets(&self) -> impl Iterator<Item = (&Set, &Unit)> {
        self.units
            .iter()
            .filter_map(|unit| Some((unit.set.as_ref()?, unit)))
    }

    /// The kinds that `unit` can name: its own, and core's.
    pub fn kinds_in_scope<'a>(&'a self, unit: &'a Unit) -> HashMap<&'a str, &'a Kind> {
        let kinds = self.core().merged.kinds.iter().chain(&unit.merged.kinds);
        kinds.map(|kind| (kind.name.as_str(), kind)).collect()
    }

    pub fn capabilities(&self) -> &[Entry] {
        self.core()
            .merged
            .kind(CAPABILITY)
            .map_or(&[], |kind| &kind.enumerants.entries)
    }
}

/// Core or one set: a name scope.
#[derive(Default)]
pub struct Unit {
    pub set: Option<Set>,
    pub scope: Scope,
    /// As written: the unit's own file, then the overlays' fragments.
    pub files: Vec<Grammar>,
    /// The meaning: sorted, with overlays laid in and the dialects evened out.
    pub merged: Grammar,
    /// The whole set comes from an overlay.
    pub is_private: bool,
}

impl Unit {
    pub fn scope_of(edition: &str, set: Option<&str>) -> Scope {
        Scope {
            frozen_edition: if edition == CURRENT {
                None
            } else {
                Some(edition.to_owned())
            },
            set: set.map(str::to_owned),
        }
    }

    pub fn name(&self) -> &str {
        self.set.as_ref().map_or("core", |set| &set.name)
    }

    pub fn file_name(&self) -> String {
        grammar_file_name(self.set.as_ref().map(|set| set.name.as_str()))
    }

    /// Every table as written, file by file.
    pub fn lists(&self) -> impl Iterator<Item = List<'_>> {
        self.files
            .iter()
            .flat_map(Grammar::tables)
            .map(|(kind, table)| List {
                unit: self,
                kind,
                table,
            })
    }

    pub fn written_entries(&self) -> impl Iterator<Item = (List<'_>, &Entry)> {
        self.lists()
            .flat_map(|list| list.table.entries.iter().map(move |entry| (list, entry)))
    }

    pub fn instructions(&self) -> List<'_> {
        List {
            unit: self,
            kind: None,
            table: &self.merged.instructions,
        }
    }

    /// Whether this is a rolling set, or a frozen copy of one.
    pub fn is_rolling(&self) -> bool {
        self.set
            .as_ref()
            .is_some_and(|set| set.rolling.is_some() || set.snapshot_of.is_some())
    }

    pub fn merged_lists(&self) -> impl Iterator<Item = List<'_>> {
        self.merged.tables().map(|(kind, table)| List {
            unit: self,
            kind,
            table,
        })
    }
}

/// A table together with what is needed to name its entries.
#[derive(Clone, Copy)]
pub struct List<'a> {
    pub unit: &'a Unit,
    /// `None` for instructions.
    pub kind: Option<&'a Kind>,
    pub table: &'a Table,
}

impl<'a> List<'a> {
    pub fn of_kind(unit: &'a Unit, kind: &'a Kind) -> Self {
        Self {
            unit,
            kind: Some(kind),
            table: &kind.enumerants,
        }
    }

    pub fn entries(self) -> impl Iterator<Item = (Self, &'a Entry)> {
        self.table.entries.iter().map(move |entry| (self, entry))
    }

    pub fn kind_name(&self) -> Option<&'a str> {
        self.kind.map(|kind| kind.name.as_str())
    }

    /// The name in a message: `OpName` or `Kind.Name`.
    pub fn show(&self, name: &str) -> String {
        qualify(self.kind, name)
    }

    /// The name in a waiver.
    pub fn path(&self, name: &str) -> EntryPath {
        self.unit.scope.entry(self.kind_name(), name)
    }

    /// As in `opcode 128` or `value 0x0004`.
    pub fn number(&self, entry: &Entry) -> String {
        spell_with_noun(self.kind, entry.number.value)
    }
}

pub fn qualify(kind: Option<&Kind>, name: &str) -> String {
    let name = crate::base::text::clip(name);
    match kind {
        Some(kind) => format!("{}.{name}", crate::base::text::clip(&kind.name)),
        None => name,
    }
}

pub fn spell_with_noun(kind: Option<&Kind>, number: u32) -> String {
    format!(
        "{} {}",
        if kind.is_some() { "value" } else { "opcode" },
        crate::model::grammar::spell_number(kind, number)
    )
}
