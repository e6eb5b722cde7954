//! The data of the reference page. templates/html/reference.d.ts declares its shape.

use foldhash::{HashMap, HashSet};
use serde::Serialize;
use serde_json::{Value, json};

use crate::base::source::{FileId, Name, Span};
use crate::base::text::printable;
use crate::model::grammar::{CAPABILITY, Entry, spell_number};
use crate::model::manifest::VERSION_MARK;
use crate::model::naming::Owner;
use crate::model::registry::{List, Registry, Unit, history};
use crate::model::reservations::{Block, ENUMERANTS, GENERATORS, OPCODES, slot};
use crate::query::enabling::{Enabling, Listed};
use crate::query::symbols;

#[derive(Serialize)]
struct Reference {
    json: String,
    has_private: bool,
}

pub fn value(registry: &Registry) -> tera::Value {
    let edition = registry.current();
    let overlays = registry.input.overlays.iter();
    let overlay_files = overlays.flat_map(|layer| {
        let grammars = layer.grammars.iter().map(|grammar| grammar.file);
        grammars.chain(layer.reservations)
    });
    let page = Page {
        registry,
        enabling: Enabling::of(edition),
        overlay_files: overlay_files.collect(),
        spellings: spellings(registry),
    };
    let suffixes = registry.manifest.vendors.suffixes.iter();
    let json = json!({
        "grammars": Value::from_iter(edition.units.iter().map(|unit| page.grammar(unit))),
        "extensions": Value::from_iter(page.enabling.extensions().map(|name| page.extension(name))),
        "spaces": page.spaces(),
        "generators": page.generators(),
        "suffixes": Value::from_iter(suffixes.map(|(suffix, owner)| json!([suffix.to_string(), printable(owner)]))),
    });
    super::object::value(Reference {
        json: json.to_string(),
        has_private: page.has_private(),
    })
}

struct Page<'a> {
    registry: &'a Registry,
    enabling: Enabling<'a>,
    overlay_files: HashSet<FileId>,
    spellings: HashMap<Span, Vec<(&'static str, String)>>,
}

/// What the entries of one grammar need to know of it.
struct Scope<'a> {
    unit: &'a Unit,
    own_kinds: HashSet<&'a str>,
    /// For a rolling set: the first version of an entry, or of its operand, if it is a later one.
    since: HashMap<(Span, Option<usize>), u32>,
}

impl Scope<'_> {
    fn kind_path(&self, kind: &str) -> String {
        if self.own_kinds.contains(kind) {
            format!("{}{kind}", self.unit.scope)
        } else {
            kind.to_owned()
        }
    }
}

impl Page<'_> {
    fn spellings_of(&self, name: &Name) -> &[(&'static str, String)] {
        self.spellings.get(&name.span).map_or(&[], Vec::as_slice)
    }

    fn is_private(&self, span: Span) -> bool {
        self.overlay_files.contains(&span.file)
    }

    /// An overlay whose every entry has been published adds nothing.
    fn has_private(&self) -> bool {
        let units = &self.registry.current().units;
        let names = units.iter().flat_map(Unit::merged_lists).flat_map(|list| {
            let entries = list.table.entries.iter().flat_map(Entry::names);
            entries.chain(list.kind.map(|kind| &kind.name))
        });
        let blocks = self.registry.reservations.spaces.values().flatten();
        let mut spans = names
            .map(|name| name.span)
            .chain(blocks.map(|block| block.span));
        units.iter().any(|unit| unit.is_private) || spans.any(|span| self.is_private(span))
    }

    fn grammar(&self, unit: &Unit) -> Value {
        let arrivals = history::arrivals(self.registry.current(), unit);
        let scope = Scope {
            unit,
            own_kinds: unit
                .merged
                .kinds
                .iter()
                .map(|kind| kind.name.as_str())
                .collect(),
            since: arrivals
                .iter()
                .map(|arrival| ((arrival.entry.span, arrival.operand), arrival.version))
                .collect(),
        };
        let mut lists: Vec<List> = unit.merged_lists().collect();
        lists.sort_by_key(List::kind_name);
        let set = unit.set.as_ref().map(|set| {
            json!({
                "import": set.import_string(unit.merged.import_version()),
                "import_stem": set.import.strip_suffix(VERSION_MARK),
                "first_version": set.rolling.as_ref().map(|rolling| rolling.first),
                "header": set.header,
            })
        });
        json!({
            "name": unit.name(),
            "scope": unit.scope.to_string(),
            "private": unit.is_private,
            "set": set,
            "tables": Value::from_iter(lists.into_iter().map(|list| self.table(&scope, list))),
        })
    }

    fn table(&self, scope: &Scope, list: List) -> Value {
        let space = self.registry.space_of(list);
        let bases = list.kind.iter().flat_map(|kind| &kind.bases);
        let entries = list.table.entries.iter();
        json!({
            "kind": list.kind_name().unwrap_or_default(),
            "category": list.kind.map_or("", |kind| kind.category.name()),
            "bases": Value::from_iter(bases.map(|base| scope.kind_path(base))),
            "private": list.kind.is_some_and(|kind| self.is_private(kind.name.span)),
            "space": space.map(|space| space.name),
            "spellings": list.kind.map_or(&[][..], |kind| self.spellings_of(&kind.name)),
            "entries": Value::from_iter(entries.map(|entry| self.entry(scope, Listed { list, entry }))),
        })
    }

    fn entry(&self, scope: &Scope, listed: Listed) -> Value {
        let Listed { list, entry } = listed;
        let name = |name: &Name| {
            json!({
                "name": name.as_str(),
                "private": self.is_private(name.span),
                "spellings": self.spellings_of(name),
            })
        };
        let operands = entry.operands.iter().zip(1..).map(|(operand, position)| {
            json!({
                "kind": scope.kind_path(&operand.kind),
                "quantifier": operand.quantifier.symbol(),
                "name": operand.name.as_deref().map(printable),
                "since": scope.since.get(&(entry.span, Some(position))),
            })
        });
        let relations = if listed.is_capability() {
            json!({
                "enables": paths(self.enabling.enabled_by(&entry.name)),
                "implied_by": paths(self.enabling.implying(&entry.name)),
            })
        } else {
            Value::Null
        };
        json!({
            "path": listed.path(),
            "names": Value::from_iter(entry.names().map(name)),
            "number": entry.number.value,
            "literal": spell_number(list.kind, entry.number.value),
            "slot": slot(list.kind, entry.number.value),
            "class": entry.class.as_deref().map(printable),
            "operands": Value::from_iter(operands),
            "capabilities": capability_paths(entry.capabilities.iter().map(Name::as_str)),
            "extensions": Value::from_iter(entry.extensions.iter().map(Name::as_str)),
            "version": entry.version.map(|version| version.to_string()),
            "last_version": entry.last_version.map(|version| version.to_string()),
            "provisional": entry.provisional,
            "since": scope.since.get(&(entry.span, None)),
            "relations": relations,
        })
    }

    fn extension(&self, name: &str) -> Value {
        let additions = self.enabling.added_by(name);
        let entries = additions.entries.iter().map(|addition| {
            json!({
                "path": addition.listed.path(),
                "through": capability_paths(addition.through.iter().copied()),
            })
        });
        let is_private = self
            .enabling
            .naming(name)
            .flat_map(|listed| &listed.entry.extensions)
            .filter(|mention| mention.as_str() == name)
            .all(|mention| self.is_private(mention.span));
        json!({
            "name": name,
            "private": is_private,
            "entries": Value::from_iter(entries),
            "kinds": additions.kinds,
        })
    }

    fn spaces(&self) -> Value {
        let mut spaces = Vec::from_iter(&self.registry.reservations.spaces);
        spaces.retain(|(name, _)| *name != GENERATORS);
        spaces.sort_by_key(|(name, _)| (*name != OPCODES, *name != ENUMERANTS));
        let block = |block: &Block| {
            json!({
                "start": block.start,
                "end": block.end,
                "owner": block.owner().map(printable),
                "free": block.is_free(),
                "private": self.is_private(block.span),
            })
        };
        Value::from_iter(spaces.into_iter().map(|(name, blocks)| {
            json!({
                "name": printable(name),
                "bits": name != OPCODES && name != ENUMERANTS,
                "blocks": Value::from_iter(blocks.iter().map(block)),
            })
        }))
    }

    fn generators(&self) -> Value {
        Value::from_iter(self.registry.reservations.generators().map(|block| {
            json!({
                "id": block.start,
                "owner": printable(block.vendor.as_deref().unwrap_or_default()),
                "tool": block.tool.as_deref().map(printable),
                "private": self.is_private(block.span),
            })
        }))
    }
}

fn paths<'a>(entries: impl Iterator<Item = Listed<'a>>) -> Value {
    entries.map(|listed| listed.path()).collect()
}

fn capability_paths<'a>(names: impl Iterator<Item = &'a str>) -> Value {
    names.map(|name| format!("{CAPABILITY}.{name}")).collect()
}

/// By the place of an entry's or a kind's name: each language, and how it is written there.
fn spellings(registry: &Registry) -> HashMap<Span, Vec<(&'static str, String)>> {
    let mut spellings: HashMap<Span, Vec<_>> = HashMap::default();
    for symbol in symbols::of(registry) {
        let name = match symbol.owner {
            Owner::Entry { name, .. } => name,
            Owner::Kind(_, kind) => &kind.name,
            _ => continue,
        };
        let spelling = (symbol.language.name(), symbol.path.join("::"));
        spellings.entry(name.span).or_default().push(spelling);
    }
    spellings
}
