//! The entries of a unit, with what their fields are worked out from.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use smol_str::SmolStr;

use super::UnitId;
use crate::base::source::{Name, Span};
use crate::check::Checked;
use crate::model::grammar::{CAPABILITY, Entry, Kind, Version};
use crate::model::manifest::{CoreFacts, selects};
use crate::model::naming::{c, encode};
use crate::model::registry::{Edition, Unit, history};

/// Each kind's place in its grammar.
type KindIndex = HashMap<SmolStr, usize>;

fn index_kinds(unit: &Unit) -> KindIndex {
    let kinds = unit.merged.kinds.iter();
    kinds.map(|kind| kind.name.value.clone()).zip(0..).collect()
}

/// What the grammars of one edition share.
pub struct EditionIndex {
    pub capability_kind: Option<Kind>,
    pub capabilities: HashMap<SmolStr, u32>,
    /// For each extension, the first entry that names it. Capabilities come before all others.
    pub introducers: HashMap<SmolStr, Span>,
    core_kinds: KindIndex,
}

impl EditionIndex {
    pub fn of(edition: &Edition) -> Self {
        let mut capabilities = HashMap::default();
        for entry in edition.capabilities() {
            capabilities.extend(
                entry
                    .names()
                    .map(|name| (name.value.clone(), entry.number.value)),
            );
        }
        let mut introducers = HashMap::default();
        let entries = edition.units.iter().flat_map(|unit| unit.merged.entries());
        for entry in edition.capabilities().iter().chain(entries) {
            for extension in &entry.extensions {
                introducers
                    .entry(extension.value.clone())
                    .or_insert(entry.span);
            }
        }
        let capability_kind = edition.core().merged.kind(CAPABILITY);
        Self {
            capability_kind: capability_kind.filter(|kind| kind.is_enum()).cloned(),
            capabilities,
            introducers,
            core_kinds: index_kinds(edition.core()),
        }
    }
}

/// The entries of one unit, numbered through from its instructions to its last kind. It borrows
/// nothing, since Tera's filters cannot.
pub struct Entries {
    registry: Checked,
    unit_id: UnitId,
    pub edition: Arc<EditionIndex>,
    /// For each row: the index of its kind, and its own index in that table.
    places: Vec<(Option<usize>, usize)>,
    /// The rows of the instructions, then those of each kind.
    pub tables: Vec<Range<usize>>,
    pub rust_predicates: Vec<Predicate>,
    pub c_predicates: Vec<Predicate>,
    /// Those for which an `int` has no bit left.
    pub late_c_predicates: Vec<Predicate>,
    /// The kinds that a set defines itself.
    local_kinds: KindIndex,
    /// By an instruction's name or alias.
    functions: OnceLock<HashMap<SmolStr, String>>,
    /// For a rolling set: the first version of an entry, or of its operand, if it is a later one.
    pub since: HashMap<(Span, Option<usize>), u32>,
}

pub struct Predicate {
    pub name: String,
    selectors: Vec<String>,
}

impl Predicate {
    pub fn holds(&self, instruction: &Entry) -> bool {
        self.selectors
            .iter()
            .any(|selector| selects(selector, instruction))
    }
}

impl Entries {
    pub fn of(registry: &Checked, unit_id: UnitId, index: Arc<EditionIndex>) -> Self {
        let (edition, unit) = unit_id.within(registry);
        let (mut places, mut tables) = (Vec::new(), Vec::new());
        for (position, (_, table)) in unit.merged.tables().enumerate() {
            let (start, kind) = (places.len(), position.checked_sub(1));
            places.extend((0..table.entries.len()).map(|entry| (kind, entry)));
            tables.push(start..places.len());
        }
        let (mut rust_predicates, mut c_predicates) = (Vec::new(), Vec::new());
        if unit.set.is_none() {
            let facts = &registry.manifest.core;
            for (name, selectors) in facts.all_predicates() {
                rust_predicates.push(Predicate {
                    name: name.to_owned(),
                    selectors: selectors.to_vec(),
                });
            }
            for (name, selectors) in &facts.predicates {
                c_predicates.push(Predicate {
                    name: c::predicate(name),
                    selectors: selectors.clone(),
                });
            }
        }
        let late_c_predicates = c_predicates.split_off(c::PREDICATE_BITS.min(c_predicates.len()));
        let arrivals = history::arrivals(edition, unit).into_iter();
        Self {
            registry: registry.clone(),
            unit_id,
            edition: index,
            places,
            tables,
            rust_predicates,
            c_predicates,
            late_c_predicates,
            local_kinds: unit
                .set
                .as_ref()
                .map(|_| index_kinds(unit))
                .unwrap_or_default(),
            functions: OnceLock::new(),
            since: arrivals
                .map(|arrival| ((arrival.entry.span, arrival.operand), arrival.version))
                .collect(),
        }
    }

    pub fn row(&self, row: usize) -> Option<EntryRow<'_>> {
        let &(kind, index) = self.places.get(row)?;
        let grammar = &self.unit().merged;
        let kind = kind.map(|kind| &grammar.kinds[kind]);
        let table = kind.map_or(&grammar.instructions, |kind| &kind.enumerants);
        Some(EntryRow {
            all: self,
            kind,
            entry: &table.entries[index],
        })
    }

    pub fn unit(&self) -> &Unit {
        self.unit_id.within(&self.registry).1
    }

    /// The extension's least version, if it is known.
    pub fn version_of(&self, extension: &str) -> Option<Version> {
        let facts = self.registry.manifest.extensions.get(extension)?;
        Some(facts.version.as_ref()?.get())
    }

    pub fn facts(&self) -> &CoreFacts {
        &self.registry.manifest.core
    }

    /// Core's facts, if the unit is core.
    pub fn own_facts(&self) -> Option<&CoreFacts> {
        match self.unit().set {
            None => Some(self.facts()),
            Some(_) => None,
        }
    }

    pub fn has_capabilities(&self) -> bool {
        self.edition.capability_kind.is_some()
    }

    pub fn is_local(&self, kind: &str) -> bool {
        self.local_kinds.contains_key(kind)
    }

    /// The kind, and whether it is the set's own. A part of one of core's kinds never is.
    pub fn kind(&self, name: &str, may_be_local: bool) -> (&Kind, bool) {
        let (edition, unit) = self.unit_id.within(&self.registry);
        match self.local_kinds.get(name).filter(|_| may_be_local) {
            Some(&index) => (&unit.merged.kinds[index], true),
            None => (
                &edition.core().merged.kinds[self.edition.core_kinds[name]],
                false,
            ),
        }
    }

    /// The function of `encode` that writes the instruction of this name.
    pub fn function(&self, name: &str) -> &str {
        let functions = self.functions.get_or_init(|| {
            let functions = encode::functions(&self.unit().merged.instructions).into_iter();
            functions
                .map(|(_, name, function)| (name.value.clone(), function))
                .collect()
        });
        &functions[name]
    }

    pub fn kind_id<'a>(&self, kind: &'a str) -> Cow<'a, str> {
        if self.is_local(kind) {
            c::table_id(self.unit().set.as_ref(), Some(kind))
        } else {
            kind.into()
        }
    }
}

#[derive(Clone, Copy)]
pub struct EntryRow<'a> {
    pub all: &'a Entries,
    pub kind: Option<&'a Kind>,
    pub entry: &'a Entry,
}

#[derive(Clone, Copy)]
pub struct OperandRow<'a> {
    pub all: &'a Entries,
    pub entry: &'a Entry,
    pub index: usize,
}

/// Of the function that writes an entry.
#[derive(Clone)]
pub struct Argument {
    pub name: String,
    pub rust_type: Cow<'static, str>,
    /// The method that writes it, unless the general one does.
    pub writer: Option<&'static str>,
    pub since: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct Alias<'a> {
    pub all: &'a Entries,
    pub kind: Option<&'a Kind>,
    pub name: &'a Name,
}

#[derive(Clone, Copy)]
pub struct Capability<'a> {
    pub all: &'a Entries,
    pub name: &'a Name,
}

#[derive(Clone, Copy)]
pub struct Offer<'a> {
    pub all: &'a Entries,
    pub name: &'a str,
}
