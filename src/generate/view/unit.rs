//! What the entries of core, or of one set, have in common.

use std::borrow::Cow;

use foldhash::HashMap;

use super::core_facts::misplaced_operands;
use super::operand_lists::SharedLists;
use crate::base::source::Span;
use crate::model::grammar::{Entry, TableOf};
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
    pub shared_lists: SharedLists<'a>,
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
        let misplaced = misplaced_operands(&registry.manifest.core, edition);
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
            shared_lists: SharedLists::of(edition.core(), |it| !misplaced.contains_key(&it.span)),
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
