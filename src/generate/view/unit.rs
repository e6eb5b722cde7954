//! What the entries of core, or of one set, have in common.

use std::borrow::Cow;

use foldhash::HashMap;

use crate::base::source::Span;
use crate::model::grammar::{Entry, Operand, Quantifier, TableOf, Version};
use crate::model::manifest::{CoreFacts, selects};
use crate::model::naming::{c, encode};
use crate::model::registry::history::{self, Since};
use crate::model::registry::{Edition, Registry, Unit};

pub struct UnitView<'a> {
    pub registry: &'a Registry,
    pub edition: &'a Edition,
    pub unit: &'a Unit,
    /// Core's facts, if the unit is core.
    pub own_facts: Option<&'a CoreFacts>,
    pub since: Since,
    pub rust_predicates: Vec<Predicate<'a>>,
    pub c_predicates: Vec<Predicate<'a>>,
    /// Those for which an `int` has no bit left.
    pub late_c_predicates: Vec<Predicate<'a>>,
    /// The function of `encode`, by the place of an instruction's name or alias.
    pub functions: HashMap<Span, String>,
    /// For each extension, the first entry that names it. Capabilities come before all others.
    pub introducers: HashMap<&'a str, Span>,
    /// The index of an entry's first operand that a decoder must not classify, by the entry's place.
    pub misplaced: HashMap<Span, usize>,
    /// For the packed C tables: the first entry of SPIR-V 1.0 with these operands, as in `Op_128`.
    /// No addition is such an entry, so none moves a list, and two branches never both define one.
    pub list_owners: HashMap<Vec<(&'a str, Quantifier)>, String>,
}

pub struct Predicate<'a> {
    pub name: String,
    selectors: &'a [String],
}

impl Predicate<'_> {
    pub fn holds(&self, instruction: &Entry) -> bool {
        self.selectors.iter().any(|it| selects(it, instruction))
    }
}

impl<'a> UnitView<'a> {
    pub fn of(registry: &'a Registry, edition: &'a Edition, unit: &'a Unit) -> Self {
        let own_facts = unit.is_core().then_some(&registry.manifest.core);
        let predicate = |name: String, selectors| Predicate { name, selectors };
        let in_rust = own_facts.into_iter().flat_map(CoreFacts::all_predicates);
        let in_c = own_facts.into_iter().flat_map(|facts| &facts.predicates);
        let mut c_predicates =
            Vec::from_iter(in_c.map(|(name, it)| predicate(c::predicate(name), it)));
        let mut introducers = HashMap::default();
        let entries = edition.entries().map(|(_, entry)| entry);
        for entry in edition.capabilities.all().iter().chain(entries) {
            for extension in &entry.extensions {
                introducers.entry(extension.as_str()).or_insert(entry.span);
            }
        }
        let functions = encode::functions(&unit.merged.instructions).into_iter();
        let mut misplaced = HashMap::default();
        for (path, fact) in &registry.manifest.core.misplaced_ids {
            let entry = edition.entry_at(path).map(|(_, entry)| entry);
            misplaced.extend(entry.and_then(|it| Some((it.span, fact.index_in(it)?))));
        }
        let mut list_owners = HashMap::default();
        for (table, entry) in edition.core().merged_entries() {
            let is_original = entry.first_version() == Some(Version::FIRST);
            if is_original && !misplaced.contains_key(&entry.span) {
                let id = c::table_id(table.unit, table.of.name());
                let shape = entry.operands.iter().map(Operand::shape).collect();
                list_owners
                    .entry(shape)
                    .or_insert_with(|| format!("{id}_{}", entry.number.value));
            }
        }
        Self {
            registry,
            edition,
            unit,
            own_facts,
            since: history::since(edition, unit),
            rust_predicates: Vec::from_iter(in_rust.map(|(name, it)| predicate(name.into(), it))),
            late_c_predicates: c_predicates.split_off(c::PREDICATE_BITS.min(c_predicates.len())),
            c_predicates,
            functions: functions.map(|(_, name, it)| (name.span, it)).collect(),
            introducers,
            list_owners,
            misplaced,
        }
    }

    pub fn facts(&self) -> &'a CoreFacts {
        &self.registry.manifest.core
    }

    /// Whether the unit is a set that defines this kind itself.
    pub fn is_local(&self, kind: &str) -> bool {
        self.own_facts.is_none() && self.unit.kind(kind).is_some()
    }

    pub fn kind_id<'k>(&self, kind: &'k str) -> Cow<'k, str> {
        let owner = if self.is_local(kind) {
            self.unit
        } else {
            self.edition.core()
        };
        c::table_id(owner, TableOf::Kind(kind))
    }
}
