//! A grammar with every fact, as the Rust crate and the reference page show it.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use crate::grammar::{CAPABILITY, Entry, Kind, Operand, Table, Version, spell_number};
use crate::manifest::CoreFacts;
use crate::naming::rust;
use crate::registry::{Edition, Registry, Unit, history};
use crate::source::{Name, Span};
use crate::text::join;

#[derive(Serialize)]
pub struct GrammarView<'a> {
    name: &'a str,
    /// What goes before an entry's name in a link, as in `glsl.std.450/`.
    scope: &'a str,
    rust_enum: String,
    /// The instructions, as a kind with no name.
    instructions: KindView<'a>,
    /// Sorted by name.
    kinds: Vec<KindView<'a>>,
    has_capabilities: bool,
    predicates: Vec<Predicate<'a>>,
}

#[derive(Serialize)]
struct KindView<'a> {
    name: &'a str,
    category: &'a str,
    bases: Vec<Reference<'a>>,
    entries: Vec<EntryView<'a>>,
    /// Every name and alias with its entry's index, sorted by name.
    by_name: Vec<(&'a str, usize)>,
    /// No two of the entries' numbers leave the same remainder when divided by this.
    modulus: u32,
}

#[derive(Serialize)]
struct Reference<'a> {
    kind: &'a str,
    /// The kind is the set's own, not core's.
    local: bool,
}

#[derive(Serialize)]
struct EntryView<'a> {
    name: &'a str,
    rust: Cow<'a, str>,
    number: u32,
    literal: String,
    aliases: Vec<Alias<'a>>,
    class: Option<&'a str>,
    operands: Vec<OperandView<'a>>,
    capabilities: Vec<Alias<'a>>,
    extensions: Vec<&'a str>,
    version: Option<VersionView>,
    last_version: Option<VersionView>,
    provisional: bool,
    since: Option<u32>,
    /// A sentence or two in Markdown, made of identifiers and numbers only.
    summary: String,
}

#[derive(Serialize)]
struct Alias<'a> {
    name: &'a str,
    rust: Cow<'a, str>,
}

#[derive(Serialize)]
struct OperandView<'a> {
    kind: &'a str,
    local: bool,
    quantifier: &'a str,
    name: Option<&'a str>,
    since: Option<u32>,
}

/// Major and minor.
type VersionView = (u8, u8);

#[derive(Serialize)]
struct Predicate<'a> {
    name: &'a str,
    class: &'a str,
    members: Vec<Cow<'a, str>>,
}

struct Builder<'a> {
    /// `None` in a set.
    core_facts: Option<&'a CoreFacts>,
    capability: (&'a CoreFacts, Option<&'a Kind>),
    local_kinds: HashSet<&'a str>,
    /// For a rolling set: the first version of an entry, or of its operand, if it is a later one.
    since: HashMap<(Span, Option<usize>), u32>,
}

pub fn grammar<'a>(registry: &'a Registry, edition: &'a Edition, unit: &'a Unit) -> GrammarView<'a> {
    let facts = &registry.manifest.core;
    let capability = edition.core().merged.kind(CAPABILITY).filter(|kind| kind.is_enum());
    let builder = Builder {
        core_facts: unit.set.is_none().then_some(facts),
        capability: (facts, capability),
        local_kinds: unit.merged.kinds.iter().filter(|_| unit.set.is_some()).map(|kind| &*kind.name).collect(),
        since: history::arrivals(edition, unit)
            .iter()
            .map(|arrival| ((arrival.entry.span, arrival.operand), arrival.version))
            .collect(),
    };
    let mut kinds: Vec<KindView> =
        unit.merged.kinds.iter().map(|kind| builder.table(Some(kind), &kind.enumerants)).collect();
    kinds.sort_by_key(|kind| kind.name);
    let instructions = builder.table(None, &unit.merged.instructions);
    let predicates = builder.core_facts.into_iter().flat_map(|facts| &facts.rust_predicates).map(|(name, class)| {
        let members = instructions.entries.iter().filter(|entry| entry.class == Some(class));
        Predicate { name, class, members: members.map(|entry| entry.rust.clone()).collect() }
    });
    GrammarView {
        name: unit.name(),
        scope: &unit.scope,
        rust_enum: unit.set.as_ref().map_or("Op".to_owned(), |set| rust::opcode_enum(&set.name)),
        has_capabilities: capability.is_some(),
        predicates: predicates.collect(),
        instructions,
        kinds,
    }
}

impl<'a> Builder<'a> {
    fn table(&self, kind: Option<&'a Kind>, table: &'a Table) -> KindView<'a> {
        let names =
            table.entries.iter().enumerate().flat_map(|(index, entry)| entry.names().map(move |name| (&**name, index)));
        let mut by_name: Vec<_> = names.collect();
        by_name.sort_unstable();
        let bases = kind
            .into_iter()
            .flat_map(|kind| &kind.bases)
            .map(|base| Reference { kind: base, local: self.local_kinds.contains(&**base) });
        KindView {
            name: kind.map_or("", |kind| &kind.name),
            category: kind.map_or("", Kind::category_name),
            bases: bases.collect(),
            entries: table.entries.iter().map(|entry| self.entry(kind, entry)).collect(),
            modulus: modulus(&table.entries),
            by_name,
        }
    }

    fn entry(&self, kind: Option<&'a Kind>, entry: &'a Entry) -> EntryView<'a> {
        let named = |facts, kind, names: &'a [Name]| {
            names.iter().map(|name| Alias { name, rust: rust::member(facts, kind, name) }).collect()
        };
        let version =
            |version| if let Some(Version::Release(major, minor)) = version { Some((major, minor)) } else { None };
        let operand = |(index, operand): (usize, &'a Operand)| OperandView {
            kind: &operand.kind,
            local: self.local_kinds.contains(&*operand.kind),
            quantifier: operand.quantifier.symbol(),
            name: operand.name.as_deref(),
            since: self.since.get(&(entry.span, Some(index + 1))).copied(),
        };
        EntryView {
            name: &entry.name,
            rust: rust::member(self.core_facts, kind, &entry.name),
            number: entry.number.value,
            literal: spell_number(kind, entry.number.value),
            aliases: named(self.core_facts, kind, &entry.aliases),
            class: entry.class.as_deref(),
            operands: entry.operands.iter().enumerate().map(operand).collect(),
            capabilities: named(Some(self.capability.0), self.capability.1, &entry.capabilities),
            extensions: entry.extensions.iter().map(|name| &**name).collect(),
            version: version(entry.first_version()),
            last_version: version(entry.final_version()),
            provisional: entry.provisional,
            since: self.since.get(&(entry.span, None)).copied(),
            summary: summary(kind, entry),
        }
    }
}

fn summary(kind: Option<&Kind>, entry: &Entry) -> String {
    let mut words = format!("`{}`.", entry.name);
    if !entry.operands.is_empty() {
        words += &format!(" Takes `{}`.", join(&entry.operands, " "));
    }
    let implies = kind.is_some_and(|kind| &*kind.name == CAPABILITY);
    let lists = [
        if implies { ("Implies", "` and `", &entry.capabilities) } else { ("Needs", "` or `", &entry.capabilities) },
        ("From", "` or `", &entry.extensions),
    ];
    for (verb, separator, names) in lists.into_iter().filter(|(_, _, names)| !names.is_empty()) {
        words += &format!(" {verb} `{}`.", join(names, separator));
    }
    for (word, version) in [("Since", entry.first_version()), ("Until", entry.final_version())] {
        if let Some(version @ Version::Release(..)) = version {
            words += &format!(" {word} SPIR-V {version}.");
        }
    }
    if entry.provisional { words + " Provisional." } else { words }
}

/// Tries sizes in steps of a sixteenth: a few dozen tries find a small one.
fn modulus(entries: &[Entry]) -> u32 {
    let mut size = entries.len().max(1) as u32;
    loop {
        let mut is_taken = vec![false; size as usize];
        if entries.iter().all(|entry| !std::mem::replace(&mut is_taken[(entry.number.value % size) as usize], true)) {
            return size;
        }
        size += size / 16 + 1;
    }
}
