//! A grammar with every fact, as the tables and the reference page show it.

use foldhash::{HashMap, HashSet};
use tera::Value;

use super::object::{Layout, list, object, row};
use super::summary::summary;
use crate::base::source::{Name, Span};
use crate::base::text::rust_string;
use crate::model::grammar::{CAPABILITY, Entry, Kind, Operand, Table, Version, spell_number};
use crate::model::manifest::CoreFacts;
use crate::model::naming::rust;
use crate::model::registry::{Edition, Registry, Unit, history};

struct Builder<'a> {
    layout: Layout,
    facts: &'a CoreFacts,
    unit: &'a Unit,
    capability: Option<&'a Kind>,
    /// The kinds that a set defines itself.
    local_kinds: HashSet<&'a str>,
    /// For a rolling set: the first version of an entry, or of its operand, if it is a later one.
    since: HashMap<(Span, Option<usize>), u32>,
}

pub fn grammar(registry: &Registry, edition: &Edition, unit: &Unit, layout: Layout) -> Value {
    let arrivals = history::arrivals(edition, unit);
    let own_kinds = unit.set.iter().flat_map(|_| &unit.merged.kinds);
    let builder = Builder {
        layout,
        facts: &registry.manifest.core,
        unit,
        capability: edition
            .core()
            .merged
            .kind(CAPABILITY)
            .filter(|kind| kind.is_enum()),
        local_kinds: own_kinds.map(|kind| kind.name.as_str()).collect(),
        since: arrivals
            .iter()
            .map(|arrival| ((arrival.entry.span, arrival.operand), arrival.version))
            .collect(),
    };
    let mut kinds: Vec<&Kind> = unit.merged.kinds.iter().collect();
    kinds.sort_by_key(|kind| &kind.name.value);
    object! {
        name: unit.name(),
        scope: unit.scope.to_string(),
        rust_enum: unit.set.as_ref().map_or("Op".to_owned(), |set| rust::opcode_enum(&set.name)),
        has_capabilities: builder.capability.is_some(),
        predicates: builder.predicates(),
        instructions: builder.table(None, &unit.merged.instructions),
        kinds: list(kinds.into_iter().map(|kind| builder.table(Some(kind), &kind.enumerants))),
    }
}

impl Builder<'_> {
    /// The facts that apply to this grammar's own names.
    fn own_facts(&self) -> Option<&CoreFacts> {
        match self.unit.set {
            None => Some(self.facts),
            Some(_) => None,
        }
    }

    fn predicates(&self) -> Value {
        let predicates = self
            .own_facts()
            .into_iter()
            .flat_map(|facts| &facts.rust_predicates);
        list(predicates.map(|(name, listed)| {
            let is_listed = |entry: &&Entry| {
                let mut names = entry.names().chain(&entry.class);
                names.any(|name| listed.contains(&name.value))
            };
            let members = self
                .unit
                .merged
                .instructions
                .entries
                .iter()
                .filter(is_listed);
            let members = members.map(|entry| rust::member(Some(self.facts), None, &entry.name));
            object! { name: name.to_string(), members: list(members) }
        }))
    }

    fn table(&self, kind: Option<&Kind>, table: &Table) -> Value {
        let bases = kind.into_iter().flat_map(|kind| &kind.bases).map(|base| {
            object! { kind: base.as_str(), local: self.local_kinds.contains(base.as_str()) }
        });
        object! {
            name: kind.map_or("", |kind| &kind.name),
            category: kind.map_or("", |kind| kind.category.name()),
            bases: list(bases),
            entries: list(table.entries.iter().map(|entry| self.entry(kind, entry))),
            by_name: by_name(&table.entries),
            modulus: modulus(&table.entries),
        }
    }

    fn entry(&self, kind: Option<&Kind>, entry: &Entry) -> Value {
        let rust = |name| rust::member(self.own_facts(), kind, name);
        let aliases = entry.aliases.iter().map(|name| {
            row! { self.layout, name: name.as_str(), rust: rust(name) }
        });
        let operands = entry.operands.iter().zip(1..).map(|(operand, position)| {
            self.operand(
                operand,
                self.since.get(&(entry.span, Some(position))).copied(),
            )
        });
        row! {
            self.layout,
            name: entry.name.as_str(),
            rust: rust(&entry.name),
            number: entry.number.value,
            literal: spell_number(kind, entry.number.value),
            aliases: list(aliases),
            class: entry.class.as_deref(),
            operands: list(operands),
            capabilities: list(entry.capabilities.iter().map(|name| self.capability(name))),
            extensions: list(entry.extensions.iter().map(|name| name.as_str())),
            version: pair(entry.first_version()),
            last_version: pair(entry.final_version()),
            provisional: entry.provisional,
            since: self.since.get(&(entry.span, None)).copied(),
            summary: summary(kind, entry),
        }
    }

    fn operand(&self, operand: &Operand, since: Option<u32>) -> Value {
        row! {
            self.layout,
            kind: operand.kind.as_str(),
            local: self.local_kinds.contains(operand.kind.as_str()),
            quantifier: operand.quantifier.symbol(),
            name: operand.name.as_deref(),
            rust_name: operand.name.as_deref().map(rust_string),
            since: since,
        }
    }

    fn capability(&self, name: &Name) -> Value {
        row! {
            self.layout,
            name: name.as_str(),
            rust: rust::member(Some(self.facts), self.capability, name),
        }
    }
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
