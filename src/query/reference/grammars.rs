//! Core and the sets, with their kinds and entries.

use foldhash::HashMap;
use serde_json::{Value, json};

use super::pools::Pools;
use crate::base::source::{Name, Span};
use crate::base::text::printable;
use crate::model::grammar::{CAPABILITY, Kind};
use crate::model::manifest::VERSION_MARK;
use crate::model::naming::Owner;
use crate::model::registry::{List, Registry, Unit, history};
use crate::query::enabling::Listed;
use crate::query::guide::Guide;
use crate::query::symbols;

pub fn all(guide: &Guide, pools: &Pools) -> Value {
    let writer = Writer {
        guide,
        pools,
        spellings: spellings(guide.registry),
    };
    let units = guide.registry.current().units.iter();
    units.map(|unit| writer.grammar(unit)).collect()
}

struct Writer<'g, 'a> {
    guide: &'g Guide<'a>,
    pools: &'g Pools,
    spellings: HashMap<Span, Vec<(&'static str, String)>>,
}

/// What the entries of one grammar need to know of it.
struct Scope<'a> {
    unit: &'a Unit,
    since: history::Since,
}

impl Scope<'_> {
    fn kind_path(&self, kind: &str) -> String {
        if self.unit.kind(kind).is_some() {
            format!("{}{kind}", self.unit.scope)
        } else {
            kind.to_owned()
        }
    }
}

impl<'a> Writer<'_, 'a> {
    fn spellings_of(&self, name: &Name) -> &[(&'static str, String)] {
        self.spellings.get(&name.span).map_or(&[], Vec::as_slice)
    }

    fn grammar(&self, unit: &'a Unit) -> Value {
        let since = history::since(self.guide.registry.current(), unit);
        let scope = Scope { unit, since };
        let mut lists: Vec<List> = unit.merged_lists().collect();
        lists.sort_by_key(List::kind_name);
        let set = unit.set().map(|set| {
            json!({
                "import": set.import_string(unit.merged.import_version()),
                "import_stem": set.import.strip_suffix(VERSION_MARK),
                "first_version": set.rolling.as_ref().map(|rolling| rolling.first),
                "header": set.header,
                "declaration": self.pools.declaration(self.guide.set_declaration(unit)),
            })
        });
        json!({
            "name": unit.name(),
            "scope": unit.scope.to_string(),
            "private": unit.is_private,
            "set": set,
            "links": self.pools.links(self.guide.unit_link(unit)),
            "tables": Value::from_iter(lists.into_iter().map(|list| self.table(&scope, list))),
        })
    }

    fn table(&self, scope: &Scope, list: List<'a>) -> Value {
        let space = self.guide.registry.space_of(list);
        let bases = list.kind().into_iter().flat_map(|kind| &kind.bases);
        let entries = list.table.entries.iter();
        let (unit, kinds) = (list.unit, &self.guide.kinds);
        let path = |kind: &Kind| scope.kind_path(&kind.name);
        let takers = list.kind().into_iter().flat_map(|kind| kinds.takers(kind));
        let links = list
            .kind()
            .into_iter()
            .flat_map(|kind| self.guide.kind_links(unit, kind));
        let literals = &self.guide.registry.manifest.core.literals;
        json!({
            "kind": list.kind_name().unwrap_or_default(),
            "category": list.kind().map_or("", |kind| kind.category.name()),
            "bases": Value::from_iter(bases.map(|base| scope.kind_path(base))),
            "private": list.kind().is_some_and(|kind| self.guide.private.holds(kind.name.span)),
            "literal": list.kind_name().and_then(|name| literals.get(name)),
            "id_kind": list.kind().and_then(|kind| kinds.id_kind(unit, kind)).map(path),
            "value_kind": list.kind().and_then(|kind| kinds.value_kind(unit, kind)).map(path),
            "takers": paths(takers.copied()),
            "links": self.pools.links(links),
            "space": space.map(|space| space.name),
            "spellings": list.kind().map_or(&[][..], |kind| self.spellings_of(&kind.name)),
            "entries": Value::from_iter(entries.map(|entry| self.entry(scope, Listed { list, entry }))),
        })
    }

    fn entry(&self, scope: &Scope, listed: Listed<'a>) -> Value {
        let Listed { list, entry } = listed;
        let (span, number) = (&entry.span, entry.number);
        let name = |name: &Name| {
            json!({
                "name": name.as_str(),
                "private": self.guide.private.holds(name.span),
                "spellings": self.spellings_of(name),
            })
        };
        let operands = entry.operands.iter().zip(1..).map(|(operand, position)| {
            json!({
                "kind": scope.kind_path(&operand.kind),
                "quantifier": operand.quantifier.symbol(),
                "name": operand.name.as_deref().map(printable),
                "since": scope.since.get(&(*span, Some(position))),
            })
        });
        let words = self.guide.word_count(listed);
        let relations = if listed.is_capability() {
            json!({
                "enables": paths(self.guide.enabling.enabled_by(&entry.name)),
                "implied_by": paths(self.guide.enabling.implying(&entry.name)),
            })
        } else {
            Value::Null
        };
        let mut fields = json!({ "path": listed.path(),
            "names": Value::from_iter(entry.names().map(name)),

            "literal": list.of.spell(number.value),
            "slot": list.of.slot(number.value),
            "class": listed.class().map(printable),
            "words": words.map(|words| json!([words.least, words.most, words.to_string()])),
            "operands": Value::from_iter(operands),
            "capabilities": capability_paths(entry.capabilities.iter().map(Name::as_str)),

            "since": scope.since.get(&(*span, None)),
            "relations": relations,
            "declaration": self.pools.declaration(self.guide.entry_declaration(listed)),
            "links": self.pools.links(self.guide.entry_links(listed)),
        });
        // The entry's other fields go in as they are. `names` has its aliases.
        for (key, value) in json!(entry).as_object().into_iter().flatten() {
            if key != "aliases" && fields.get(key).is_none() {
                fields[key] = value.clone();
            }
        }
        fields
    }
}

pub fn paths<'a>(entries: impl Iterator<Item = Listed<'a>>) -> Value {
    entries.map(|listed| listed.path()).collect()
}

pub fn capability_paths<'a>(names: impl Iterator<Item = &'a str>) -> Value {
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
