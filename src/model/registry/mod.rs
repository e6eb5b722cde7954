//! The linked registry: every grammar as written, and merged with its overlays.

mod capabilities;
pub mod extensions;
pub mod followers;
pub mod history;
mod link;
pub mod merge;
mod overlay;
pub mod overlay_text;
mod set_headers;
pub mod usage;

use foldhash::HashMap;
use smol_str::SmolStr;

pub use capabilities::Capabilities;
pub use link::{ReadFaults, link};

use crate::base::source::{Sources, Span};
use crate::diagnostic::{EntryPath, Finding, GrammarOf, Rule, Scope};
use crate::model::grammar::{CAPABILITY, Entry, Grammar, Kind, Table, TableOf};
use crate::model::input::{CURRENT, Input, grammar_file_name};
use crate::model::manifest::{Manifest, Set};
use crate::model::reservations::{Block, Reservations, Space};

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

    /// The place for a finding about something that the manifest does not have, or no longer has.
    pub fn manifest_head(&self) -> Span {
        match self.input.base.manifest {
            Some(file) => self.sources[file].head(),
            None => self.current().core().merged.head(),
        }
    }

    /// The space of spir-v.xml in which the list's numbers are reserved. Sets have none.
    pub fn space_of(&self, list: List) -> Option<Space<'_>> {
        let space = self.reservations.space_of(list.of, &self.manifest);
        space.filter(|_| list.unit.is_core())
    }

    /// The block of spir-v.xml that holds the entry's number, and that block's space.
    pub fn block_of(&self, list: List, entry: &Entry) -> Option<(Space<'_>, &Block)> {
        let space = self.space_of(list)?;
        Some((space, space.block_at(list.of.slot(entry.number.value)?)?))
    }
}

/// One folder of grammars.
pub struct Edition {
    pub name: String,
    /// Core, then the sets by name.
    pub units: Vec<Unit>,
    pub capabilities: Capabilities,
}

impl Edition {
    /// Links the units, of which core is the first.
    pub fn new(name: String, mut units: Vec<Unit>) -> Self {
        let capabilities = Capabilities::of(&units[0].merged);
        for unit in &mut units {
            merge::use_primary_names(&mut unit.merged, &capabilities);
            let kinds = unit.merged.kinds.iter();
            unit.kind_indexes = kinds.map(|kind| kind.name.value.clone()).zip(0..).collect();
        }
        Self {
            name,
            capabilities: Capabilities::of(&units[0].merged),
            units,
        }
    }

    pub fn is_frozen(&self) -> bool {
        self.name != CURRENT
    }

    /// Where the edition's headers are in an output folder. It ends with a slash.
    pub fn output_folder(&self) -> String {
        format!("include/spirv/{}/", self.name)
    }

    pub fn core(&self) -> &Unit {
        &self.units[0]
    }

    pub fn sets(&self) -> impl Iterator<Item = (&Set, &Unit)> {
        self.units
            .iter()
            .filter_map(|unit| Some((unit.set()?, unit)))
    }

    /// The kind that a name stands for in `unit`: the unit's own, or else core's.
    pub fn kind<'a>(&'a self, unit: &'a Unit, name: &str) -> Option<&'a Kind> {
        unit.kind(name).or_else(|| self.core().kind(name))
    }

    /// Like `kind`, but as a `List`, which also tells which unit defines the kind.
    pub fn kind_list<'a>(&'a self, unit: &'a Unit, name: &str) -> Option<List<'a>> {
        let mut units = [unit, self.core()].into_iter();
        units.find_map(|unit| Some(List::of_kind(unit, unit.kind(name)?)))
    }

    /// The tables of core, then those of each set.
    pub fn lists(&self) -> impl Iterator<Item = List<'_>> {
        self.units.iter().flat_map(Unit::merged_lists)
    }

    pub fn entries(&self) -> impl Iterator<Item = (List<'_>, &Entry)> {
        self.lists().flat_map(List::entries)
    }
}

/// Core or one set: a name scope.
#[derive(Default)]
pub struct Unit {
    pub of: GrammarOf<Set>,
    pub scope: Scope,
    /// As written: the unit's own file, then the overlays' fragments.
    pub files: Vec<Grammar>,
    /// The meaning: sorted, with overlays laid in and the dialects evened out.
    pub merged: Grammar,
    /// The whole set comes from an overlay.
    pub is_private: bool,
    /// The index of each of the merged grammar's kinds.
    kind_indexes: HashMap<SmolStr, usize>,
}

impl Unit {
    /// A unit that has only its meaning, and no files.
    pub fn new(of: GrammarOf<Set>, scope: Scope, merged: Grammar) -> Self {
        Self {
            of,
            scope,
            merged,
            ..Self::default()
        }
    }

    pub fn set(&self) -> Option<&Set> {
        self.of.set()
    }

    pub fn is_core(&self) -> bool {
        matches!(self.of, GrammarOf::Core)
    }

    /// One of the unit's own kinds.
    pub fn kind(&self, name: &str) -> Option<&Kind> {
        Some(&self.merged.kinds[*self.kind_indexes.get(name)?])
    }

    /// The merged instructions, or the merged enumerants of the kind with this name.
    pub fn table(&self, of: TableOf<&str>) -> Option<&Table> {
        match of {
            TableOf::Instructions => Some(&self.merged.instructions),
            TableOf::Kind(name) => Some(&self.kind(name)?.enumerants),
        }
    }

    pub fn merged_entries(&self) -> impl Iterator<Item = (List<'_>, &Entry)> {
        self.merged_lists().flat_map(List::entries)
    }

    /// Whether the place is in the unit's own file, and not in an overlay.
    pub fn is_own(&self, span: Span) -> bool {
        span.file == self.merged.span.file
    }

    /// Where a manifest states the set's facts, or else the start of its grammar.
    pub fn facts_span(&self) -> Span {
        let stated = self.set().and_then(|set| set.span);
        stated.unwrap_or(self.merged.head())
    }

    /// A finding about core or the set as a whole.
    pub fn finding(&self, rule: &'static Rule, message: String) -> Finding {
        let finding = rule.at(self.merged.head(), message);
        finding.entry(self.scope.whole())
    }

    pub fn scope_of(edition: &str, of: GrammarOf<String>) -> Scope {
        Scope {
            frozen_edition: (edition != CURRENT).then(|| edition.to_owned()),
            of,
        }
    }

    pub fn name(&self) -> &str {
        self.set().map_or("core", |set| &set.name)
    }

    pub fn file_name(&self) -> String {
        grammar_file_name(&self.scope.of)
    }

    /// Every table as written, file by file.
    pub fn lists(&self) -> impl Iterator<Item = List<'_>> {
        self.files
            .iter()
            .flat_map(Grammar::tables)
            .map(|(of, table)| self.list(of, table))
    }

    pub fn written_entries(&self) -> impl Iterator<Item = (List<'_>, &Entry)> {
        self.lists().flat_map(List::entries)
    }

    pub fn list<'a>(&'a self, of: TableOf<&'a Kind>, table: &'a Table) -> List<'a> {
        List {
            unit: self,
            of,
            table,
        }
    }

    pub fn instructions(&self) -> List<'_> {
        self.list(TableOf::Instructions, &self.merged.instructions)
    }

    /// Whether this is a rolling set, or a frozen copy of one.
    pub fn is_rolling(&self) -> bool {
        self.set()
            .is_some_and(|set| set.rolling.is_some() || set.snapshot_of.is_some())
    }

    pub fn merged_lists(&self) -> impl Iterator<Item = List<'_>> {
        self.merged.tables().map(|(of, table)| self.list(of, table))
    }
}

/// A table together with what is needed to name its entries.
#[derive(Clone, Copy)]
pub struct List<'a> {
    pub unit: &'a Unit,

    pub of: TableOf<&'a Kind>,
    pub table: &'a Table,
}

impl<'a> List<'a> {
    pub fn of_kind(unit: &'a Unit, kind: &'a Kind) -> Self {
        unit.list(TableOf::Kind(kind), &kind.enumerants)
    }

    pub fn entries(self) -> impl Iterator<Item = (Self, &'a Entry)> {
        self.table.iter().map(move |entry| (self, entry))
    }

    /// Whether this is core's kind `Capability`.
    pub fn is_capabilities(&self) -> bool {
        self.unit.is_core() && self.kind_name() == Some(CAPABILITY)
    }

    /// The entry with this name or alias.
    pub fn named(&self, name: &str) -> Option<&'a Entry> {
        self.table.iter().find(|entry| entry.is_called(name))
    }

    pub fn kind_name(&self) -> Option<&'a str> {
        self.of.name().kind()
    }

    pub fn kind(&self) -> Option<&'a Kind> {
        self.of.kind()
    }

    /// The name in a message: `OpName` or `Kind.Name`.
    pub fn show(&self, name: &str) -> String {
        self.of.qualify(name)
    }

    /// The name in a waiver.
    pub fn path(&self, name: &str) -> EntryPath {
        self.unit.scope.entry(self.of.name(), name)
    }

    /// As in `opcode 128` or `value 0x0004`.
    pub fn number(&self, entry: &Entry) -> String {
        self.of.spell_with_noun(entry.number.value)
    }
}

/// Two lists are equal if they are the same table.
impl PartialEq for List<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.table, other.table)
    }
}

impl Finding {
    /// Makes this a finding about the list's entry with this name. The message must start with a
    /// verb, as in "has no class", and gets the name in front.
    pub fn about(mut self, list: List, name: &str) -> Self {
        self.message = format!("{} {}", list.show(name), self.message);
        self.entry(list.path(name))
    }
}

#[cfg(feature = "cli")]
impl Edition {
    /// The capabilities of which a module needs one to use the entry. A capability has none: its
    /// own list says what it implies.
    pub fn enablers<'a>(
        &'a self,
        list: List,
        entry: &'a Entry,
    ) -> impl Iterator<Item = &'a Entry> + Clone + use<'a> {
        let is_enabled = !list.is_capabilities();
        self.capabilities
            .listed_by(entry)
            .filter(move |_| is_enabled)
    }

    /// The extensions that bring an entry: its own, and then those of each enabling capability
    /// that `counts`. Callers differ in whether an older capability's extension counts.
    pub fn extensions_of<'a>(
        &'a self,
        list: List,
        entry: &'a Entry,
        counts: impl Fn(&Entry) -> bool,
    ) -> Vec<&'a crate::base::source::Name> {
        let enablers = self.enablers(list, entry).filter(|it| counts(it));
        let theirs = enablers.flat_map(|capability| &capability.extensions);
        entry.extensions.iter().chain(theirs).collect()
    }
}
