//! A grammar with every fact, as the tables and the reference page show it.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use tera::Value;

use super::object::{Layout, list, object, row};
use super::summary::summary;
use super::{encoding, order};
use crate::base::source::{Name, Span};
use crate::base::text::rust_string;
use crate::model::grammar::{
    CAPABILITY, Entry, Kind, Operand, Quantifier, Table, Version, spell_number,
};
use crate::model::manifest::{CoreFacts, selects};
use crate::model::naming::{c, rust};
use crate::model::registry::{Edition, Registry, Unit, history};

/// What the grammars of one edition share.
pub struct Index<'a> {
    facts: &'a CoreFacts,
    edition: &'a Edition,
    capability_kind: Option<&'a Kind>,
    capabilities: HashMap<&'a str, u32>,
    /// For each extension, the first entry that names it. Capabilities come before all others.
    introducers: HashMap<&'a str, Span>,
}

impl<'a> Index<'a> {
    pub fn new(registry: &'a Registry, edition: &'a Edition) -> Self {
        let mut capabilities = HashMap::default();
        for entry in edition.capabilities() {
            capabilities.extend(
                entry
                    .names()
                    .map(|name| (name.as_str(), entry.number.value)),
            );
        }
        let mut introducers = HashMap::default();
        let entries = edition.units.iter().flat_map(|unit| unit.merged.entries());
        for entry in edition.capabilities().iter().chain(entries) {
            for extension in &entry.extensions {
                introducers.entry(extension.as_str()).or_insert(entry.span);
            }
        }
        Self {
            facts: &registry.manifest.core,
            edition,
            capability_kind: edition
                .core()
                .merged
                .kind(CAPABILITY)
                .filter(|kind| kind.is_enum()),
            capabilities,
            introducers,
        }
    }

    pub fn grammar(&self, unit: &Unit, layout: Layout) -> Value {
        let own_facts = match unit.set {
            None => Some(self.facts),
            Some(_) => None,
        };
        let set_kinds = unit.set.iter().flat_map(|_| &unit.merged.kinds);
        let arrivals = history::arrivals(self.edition, unit);
        let builder = Builder {
            index: self,
            layout,
            unit,
            own_facts,
            predicates: own_facts.map(CoreFacts::all_predicates).unwrap_or_default(),
            local_kinds: set_kinds.map(|kind| kind.name.as_str()).collect(),
            since: arrivals
                .iter()
                .map(|arrival| ((arrival.entry.span, arrival.operand), arrival.version))
                .collect(),
        };
        builder.grammar()
    }
}

struct Builder<'a> {
    index: &'a Index<'a>,
    layout: Layout,
    unit: &'a Unit,
    /// Core's facts, if the unit is core.
    own_facts: Option<&'a CoreFacts>,
    predicates: BTreeMap<&'a str, &'a [String]>,
    /// The kinds that a set defines itself.
    local_kinds: HashSet<&'a str>,
    /// For a rolling set: the first version of an entry, or of its operand, if it is a later one.
    since: HashMap<(Span, Option<usize>), u32>,
}

impl Builder<'_> {
    fn grammar(&self) -> Value {
        let (unit, grammar) = (self.unit, &self.unit.merged);
        let kinds = grammar.kinds.iter();
        let mut kinds: Vec<(&str, Value)> = kinds
            .map(|kind| (kind.name.as_str(), self.table(Some(kind), &kind.enumerants)))
            .collect();
        let enum_order = self.own_facts.map_or(&[][..], |facts| &facts.enum_order);
        let places = order::places(&grammar.kinds, enum_order);
        kinds.sort_by_key(|(name, _)| places[name]);
        let kinds_in_order = list(kinds.iter().map(|(_, kind)| kind.clone()));
        kinds.sort_by_key(|(name, _)| *name);

        let predicates = self.predicates.iter().map(|(name, selectors)| {
            let members = grammar
                .instructions
                .entries
                .iter()
                .filter(|entry| holds(selectors, entry));
            let members = members.map(|entry| rust::member(self.own_facts, None, &entry.name));
            object! { name: *name, members: self.unless_packed(|| list(members)) }
        });
        let c_predicates = self
            .own_facts
            .into_iter()
            .flat_map(|facts| facts.predicates.keys());
        let rust_enum = unit.set.as_ref().map(|set| rust::opcode_enum(&set.name));
        object! {
            name: unit.name(),
            scope: unit.scope.to_string(),
            rust_enum: rust_enum.as_deref().unwrap_or("Op"),
            has_capabilities: self.index.capability_kind.is_some(),
            predicates: list(predicates),
            c_predicates: list(c_predicates.map(|name| c::predicate(name))),
            instructions: self.table(None, &grammar.instructions),
            kinds: list(kinds.into_iter().map(|(_, kind)| kind)),
            kinds_in_order: kinds_in_order,
        }
    }

    fn table(&self, kind: Option<&Kind>, table: &Table) -> Value {
        let bases = kind.into_iter().flat_map(|kind| &kind.bases).map(|base| {
            object! {
                kind: base.as_str(),
                kind_id: self.kind_id(base),
                local: self.local_kinds.contains(base.as_str()),
            }
        });
        let id = c::table_id(self.unit.set.as_ref(), kind.map(|kind| kind.name.as_str()));
        object! {
            name: kind.map_or("", |kind| &kind.name),
            rust_id: rust::kind_variant(&id),
            id: id.as_ref(),
            category: kind.map_or("", |kind| kind.category.name()),
            encoding: kind.map(|kind| encoding::of_kind(self.index.facts, kind)),
            bases: list(bases),
            entries: list(table.entries.iter().map(|entry| self.entry(kind, entry))),
            by_name: self.unless_packed(|| by_name(&table.entries)),
            modulus: self.unless_packed(|| modulus(&table.entries).into()),
        }
    }

    /// For what is costly, and used by no built-in template.
    fn unless_packed(&self, value: impl FnOnce() -> Value) -> Value {
        match self.layout {
            Layout::Maps => value(),
            Layout::Packed => Value::undefined(),
        }
    }

    fn kind_id(&self, name: &str) -> Value {
        if self.local_kinds.contains(name) {
            c::table_id(self.unit.set.as_ref(), Some(name)).into()
        } else {
            name.into()
        }
    }

    fn entry(&self, kind: Option<&Kind>, entry: &Entry) -> Value {
        let rust = |name| rust::member(self.own_facts, kind, name);
        let aliases = entry.aliases.iter().map(|name| {
            row! { self.layout, name: name.as_str(), rust: rust(name) }
        });
        let operands = entry.operands.iter().zip(1..).map(|(operand, position)| {
            self.operand(
                operand,
                self.since.get(&(entry.span, Some(position))).copied(),
            )
        });
        let extensions = || entry.extensions.iter().map(|name| name.as_str());
        let introduces = extensions().filter(|name| self.index.introducers[name] == entry.span);
        let instruction = match (self.own_facts, kind) {
            (Some(facts), None) => self.core_instruction(facts, entry),
            _ => CoreInstruction::default(),
        };
        row! {
            self.layout,
            name: entry.name.as_str(),
            rust: rust(&entry.name),
            stem: instruction.stem,
            number: entry.number.value,
            wide: entry.number.value > u16::MAX.into(),
            literal: spell_number(kind, entry.number.value),
            aliases: list(aliases),
            class: entry.class.as_deref(),
            operands: list(operands),
            capabilities: list(entry.capabilities.iter().map(|name| self.capability(name))),
            extensions: list(extensions()),
            introduces: list(introduces),
            version: pair(entry.first_version()),
            last_version: pair(entry.final_version()),
            reserved: entry.first_version() == Some(Version::Reserved),
            provisional: entry.provisional,
            since: self.since.get(&(entry.span, None)).copied(),
            summary: summary(kind, entry),
            predicates: instruction.predicates,
            c_predicates: instruction.c_predicates,
            role: instruction.role,
            context_word: instruction.context_word,
        }
    }

    fn core_instruction<'e>(&self, facts: &CoreFacts, entry: &'e Entry) -> CoreInstruction<'e> {
        let in_rust = self
            .predicates
            .iter()
            .filter(|(_, selectors)| holds(selectors, entry));
        let in_c = facts
            .predicates
            .iter()
            .filter(|(_, selectors)| holds(selectors, entry));
        CoreInstruction {
            stem: Some(entry.name.strip_prefix("Op").unwrap_or(&entry.name)),
            predicates: in_rust.map(|(name, _)| Value::from(*name)).collect(),
            c_predicates: in_c.map(|(name, _)| c::predicate(name).into()).collect(),
            role: encoding::role(facts, entry).map(|role| format!("{role:?}")),
            context_word: encoding::context_word(facts, entry),
        }
    }

    fn operand(&self, operand: &Operand, since: Option<u32>) -> Value {
        row! {
            self.layout,
            kind: operand.kind.as_str(),
            kind_id: self.kind_id(&operand.kind),
            local: self.local_kinds.contains(operand.kind.as_str()),
            quantifier: operand.quantifier.symbol(),
            variadic: operand.quantifier == Quantifier::Variadic,
            name: operand.name.as_deref(),
            rust_name: self.unless_packed(|| operand.name.as_deref().map(rust_string).into()),
            since: since,
        }
    }

    fn capability(&self, name: &Name) -> Value {
        row! {
            self.layout,
            name: name.as_str(),
            rust: rust::member(Some(self.index.facts), self.index.capability_kind, name),
            number: self.index.capabilities.get(name.as_str()).copied(),
        }
    }
}

/// The fields that other entries have empty.
#[derive(Default)]
struct CoreInstruction<'a> {
    stem: Option<&'a str>,
    predicates: Vec<Value>,
    c_predicates: Vec<Value>,
    role: Option<String>,
    context_word: Option<usize>,
}

fn holds(selectors: &[String], instruction: &Entry) -> bool {
    selectors
        .iter()
        .any(|selector| selects(selector, instruction))
}

fn pair(version: Option<Version>) -> Option<Value> {
    match version? {
        Version::Release(major, minor) => Some(list([major, minor])),
        Version::Reserved => None,
    }
}

/// Each name and alias with the index of its entry, sorted.
fn by_name(entries: &[Entry]) -> Value {
    let mut names = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        names.extend(entry.names().map(|name| (name.as_str(), index)));
    }
    names.sort_unstable();
    list(
        names
            .into_iter()
            .map(|(name, index)| list([Value::from(name), index.into()])),
    )
}

/// A size by which no two of the numbers leave the same remainder. Steps of a sixteenth find a
/// small one in a few dozen tries.
fn modulus(entries: &[Entry]) -> u32 {
    let mut size = entries.len().max(1) as u32;
    let mut remainders = HashSet::default();
    while !entries
        .iter()
        .all(|entry| remainders.insert(entry.number.value % size))
    {
        remainders.clear();
        size += size / 16 + 1;
    }
    size
}
