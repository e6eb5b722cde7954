//! A grammar with every fact, as the Rust crate and the reference page show it.
//!
//! This is the largest part of the view, so it is built by hand, and equal parts share one value.

use foldhash::{HashMap, HashSet};
use tera::{Map, Value};

use crate::base::source::{Name, Span};
use crate::base::text::rust_string;
use crate::model::grammar::{CAPABILITY, Entry, Kind, Operand, Table, Version, spell_number};
use crate::model::manifest::CoreFacts;
use crate::model::naming::rust;
use crate::model::registry::{Edition, Registry, Unit, history};

macro_rules! object {
    ($($key:ident: $value:expr),+ $(,)?) => {
        Value::from(Map::from_iter([$((stringify!($key).into(), Value::from($value))),+]))
    };
}

/// An operand's kind, quantifier, name and version.
type OperandKey<'a> = (&'a str, &'a str, Option<&'a str>, Option<u32>);

struct Builder<'a> {
    facts: &'a CoreFacts,
    is_core: bool,
    capability: Option<&'a Kind>,
    local_kinds: HashSet<&'a str>,
    /// For a rolling set: the first version of an entry, or of its operand, if it is a later one.
    since: HashMap<(Span, Option<usize>), u32>,
    operands: HashMap<OperandKey<'a>, Value>,
    capabilities: HashMap<&'a str, Value>,
    empty_list: Value,
}

pub fn grammar(registry: &Registry, edition: &Edition, unit: &Unit) -> Value {
    let arrivals = history::arrivals(edition, unit);
    let mut builder = Builder {
        facts: &registry.manifest.core,
        is_core: unit.set.is_none(),
        capability: edition
            .core()
            .merged
            .kind(CAPABILITY)
            .filter(|kind| kind.is_enum()),
        local_kinds: unit
            .merged
            .kinds
            .iter()
            .filter(|_| unit.set.is_some())
            .map(|kind| kind.name.as_str())
            .collect(),
        since: arrivals
            .iter()
            .map(|arrival| ((arrival.entry.span, arrival.operand), arrival.version))
            .collect(),
        operands: HashMap::default(),
        capabilities: HashMap::default(),
        empty_list: Vec::<Value>::new().into(),
    };
    let mut kinds: Vec<&Kind> = unit.merged.kinds.iter().collect();
    kinds.sort_by_key(|kind| &kind.name.value);
    let instructions = &unit.merged.instructions;
    let predicates = builder
        .facts
        .rust_predicates
        .iter()
        .filter(|_| builder.is_core)
        .map(|(name, listed)| {
            let is_listed = |entry: &&Entry| {
                entry
                    .names()
                    .chain(&entry.class)
                    .any(|name| listed.contains(&name.value))
            };
            let members = instructions.entries.iter().filter(is_listed);
            let members = members.map(|entry| rust::member(Some(builder.facts), None, &entry.name));
            object! { name: name.to_string(), members: members.collect::<Vec<_>>() }
        });
    object! {
        name: unit.name(),
        scope: unit.scope.to_string(),
        rust_enum: unit.set.as_ref().map_or("Op".to_owned(), |set| rust::opcode_enum(&set.name)),
        has_capabilities: builder.capability.is_some(),
        predicates: predicates.collect::<Vec<_>>(),
        instructions: builder.table(None, instructions),
        kinds: kinds.into_iter().map(|kind| builder.table(Some(kind), &kind.enumerants)).collect::<Vec<_>>(),
    }
}

impl<'a> Builder<'a> {
    fn table(&mut self, kind: Option<&'a Kind>, table: &'a Table) -> Value {
        let names = table
            .entries
            .iter()
            .enumerate()
            .flat_map(|(index, entry)| entry.names().map(move |name| (name.as_str(), index)));
        let mut by_name: Vec<_> = names.collect();
        by_name.sort_unstable();
        let bases = kind.into_iter().flat_map(|kind| &kind.bases);
        object! {
            name: kind.map_or("", |kind| &kind.name),
            category: kind.map_or("", |kind| kind.category.name()),
            bases: bases.map(|base| object! { kind: base.as_str(), local: self.local_kinds.contains(base.as_str()) }).collect::<Vec<_>>(),
            entries: table.entries.iter().map(|entry| self.entry(kind, entry)).collect::<Vec<_>>(),
            by_name: by_name.into_iter().map(|(name, index)| vec![Value::from(name), index.into()]).collect::<Vec<_>>(),
            modulus: modulus(&table.entries),
        }
    }

    fn entry(&mut self, kind: Option<&'a Kind>, entry: &'a Entry) -> Value {
        let facts = self.is_core.then_some(self.facts);
        let version = |version| {
            if let Some(Version::Release(major, minor)) = version {
                Some(vec![major, minor])
            } else {
                None
            }
        };
        let operands = entry
            .operands
            .iter()
            .enumerate()
            .map(|(index, operand)| self.operand(entry, index, operand))
            .collect();
        let capabilities = entry
            .capabilities
            .iter()
            .map(|name| self.capability(name))
            .collect();
        object! {
            name: entry.name.as_str(),
            rust: rust::member(facts, kind, &entry.name),
            number: entry.number.value,
            literal: spell_number(kind, entry.number.value),
            aliases: self.list(entry.aliases.iter().map(|name| object! { name: name.as_str(), rust: rust::member(facts, kind, name) }).collect()),
            class: entry.class.as_deref(),
            operands: self.list(operands),
            capabilities: self.list(capabilities),
            extensions: self.list(entry.extensions.iter().map(|name| Value::from(name.as_str())).collect()),
            version: version(entry.first_version()),
            last_version: version(entry.final_version()),
            provisional: entry.provisional,
            since: self.since.get(&(entry.span, None)).copied(),
            summary: summary(kind, entry),
        }
    }

    fn operand(&mut self, entry: &Entry, index: usize, operand: &'a Operand) -> Value {
        let since = self.since.get(&(entry.span, Some(index + 1))).copied();
        let key @ (kind, quantifier, name, _) = (
            operand.kind.as_str(),
            operand.quantifier.symbol(),
            operand.name.as_deref(),
            since,
        );
        let make = || {
            object! {
                kind: kind,
                local: self.local_kinds.contains(kind),
                quantifier: quantifier,
                name: name,
                rust_name: name.map(rust_string),
                since: since,
            }
        };
        self.operands.entry(key).or_insert_with(make).clone()
    }

    fn capability(&mut self, name: &'a Name) -> Value {
        let make = || object! { name: name.as_str(), rust: rust::member(Some(self.facts), self.capability, name) };
        self.capabilities.entry(name).or_insert_with(make).clone()
    }

    fn list(&self, items: Vec<Value>) -> Value {
        if items.is_empty() {
            self.empty_list.clone()
        } else {
            items.into()
        }
    }
}

/// A sentence or two in Markdown, made of identifiers and numbers only.
fn summary(kind: Option<&Kind>, entry: &Entry) -> String {
    let mut words = String::with_capacity(256);
    words.extend(["`", &entry.name, "`."]);
    for (index, operand) in entry.operands.iter().enumerate() {
        let end = if index + 1 == entry.operands.len() {
            "`."
        } else {
            ""
        };
        words.extend([
            if index == 0 { " Takes `" } else { " " },
            &operand.kind,
            operand.quantifier.symbol(),
            end,
        ]);
    }
    let implies = kind.is_some_and(|kind| kind.name.as_str() == CAPABILITY);
    let (verb, conjunction) = if implies {
        (" Implies `", " and `")
    } else {
        (" Needs `", " or `")
    };
    for (verb, conjunction, names) in [
        (verb, conjunction, &entry.capabilities),
        (" From `", " or `", &entry.extensions),
    ] {
        for (index, name) in names.iter().enumerate() {
            words.extend([
                if index == 0 { verb } else { conjunction },
                name,
                if index + 1 == names.len() { "`." } else { "`" },
            ]);
        }
    }
    for (word, version) in [
        ("Since", entry.first_version()),
        ("Until", entry.final_version()),
    ] {
        if let Some(version @ Version::Release(..)) = version {
            words += &format!(" {word} SPIR-V {version}.");
        }
    }
    if entry.provisional {
        words + " Provisional."
    } else {
        words
    }
}

/// A size by which no two of the numbers leave the same remainder. Steps of a sixteenth find a
/// small one in a few dozen tries.
fn modulus(entries: &[Entry]) -> u32 {
    let mut size = entries.len().max(1) as u32;
    loop {
        let mut is_taken = vec![false; size as usize];
        if entries.iter().all(|entry| {
            !std::mem::replace(&mut is_taken[(entry.number.value % size) as usize], true)
        }) {
            return size;
        }
        size += size / 16 + 1;
    }
}
