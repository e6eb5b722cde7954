//! Core and the sets, with their kinds and entries, and the extensions.

use foldhash::HashMap;
use serde_json::{Value, json};

use super::pool::Pool;
use crate::base::source::{Name, Span};
use crate::base::text::printable;
use crate::model::grammar::{CAPABILITY, Kind};
use crate::model::manifest::VERSION_MARK;
use crate::model::naming::Owner;
use crate::model::registry::history::{self, Since};
use crate::model::registry::{List, Registry, Unit};
use crate::query::enabling::Listed;
use crate::query::guide::{Guide, import_string};
use crate::query::symbols;

pub struct Writer<'g, 'a> {
    guide: &'g Guide<'a>,
    spellings: HashMap<Span, Vec<(&'static str, String)>>,
    pub declarations: Pool,
    pub links: Pool,
}

impl<'g, 'a> Writer<'g, 'a> {
    pub fn new(guide: &'g Guide<'a>) -> Self {
        Self {
            guide,
            spellings: spellings(guide.registry),
            declarations: Pool::default(),
            links: Pool::default(),
        }
    }

    fn spellings_of(&self, name: &Name) -> &[(&'static str, String)] {
        self.spellings.get(&name.span).map_or(&[], Vec::as_slice)
    }

    pub fn extension(&self, name: &'a str) -> Value {
        let (additions, kinds) = self.guide.enabling.added_by(name);
        let entries = additions.iter().map(
            |it| json!({ "path": it.listed.path(), "through": capability_paths(&it.through) }),
        );
        json!({
            "name": name,
            "private": self.guide.is_private_extension(name),
            "entries": Value::from_iter(entries),
            "kinds": kinds,
            "declaration": self.declarations.index(self.guide.extension_declaration(name)),
            "links": self.links.indexes(self.guide.extension_link(name)),
        })
    }

    pub fn grammar(&self, unit: &'a Unit) -> Value {
        let since = history::since(self.guide.registry.current(), unit);
        let mut lists: Vec<List> = unit.merged_lists().collect();
        lists.sort_by_key(List::kind_name);
        let set = unit.set().map(|set| {
            json!({
                "import": import_string(unit),
                "import_stem": set.import.strip_suffix(VERSION_MARK),
                "first_version": set.rolling.as_ref().map(|rolling| rolling.first),
                "header": set.header,
                "declaration": self.declarations.index(self.guide.set_declaration(unit)),
            })
        });
        json!({
            "name": unit.name(),
            "scope": unit.scope.to_string(),
            "private": unit.is_private,
            "set": set,
            "links": self.links.indexes(self.guide.unit_link(unit)),
            "tables": Value::from_iter(lists.into_iter().map(|list| self.table(list, &since))),
        })
    }

    fn table(&self, list: List<'a>, since: &Since) -> Value {
        let (guide, unit, kind) = (self.guide, list.unit, list.kind());
        let path = |kind: &Kind| kind_path(unit, &kind.name);
        json!({
            "kind": list.kind_name().unwrap_or_default(),
            "category": kind.map_or("", |kind| kind.category.name()),
            "bases": Value::from_iter(kind.iter().flat_map(|it| &it.bases).map(|it| kind_path(unit, it))),
            "private": kind.is_some_and(|kind| guide.is_private(kind.name.span)),
            "literal": kind.and_then(|kind| guide.registry.manifest.core.literals.get(kind.name())),
            "id_kind": kind.and_then(|kind| guide.kinds.id_kind(unit, kind)).map(path),
            "value_kind": kind.and_then(|kind| guide.kinds.value_kind(unit, kind)).map(path),
            "users": paths(kind.map_or(&[], |kind| guide.kinds.users(kind))),
            "links": self.links.indexes(kind.iter().flat_map(|kind| guide.kind_links(unit, kind))),
            "space": guide.registry.space_of(list).map(|space| space.name),
            "spellings": kind.map_or(&[][..], |kind| self.spellings_of(&kind.name)),
            "entries": Value::from_iter(Listed::all(list).map(|listed| self.entry(listed, since))),
        })
    }

    fn entry(&self, listed @ Listed { list, entry }: Listed<'a>, since: &Since) -> Value {
        let name = |name: &Name| {
            let is_private = self.guide.is_private(name.span);
            json!({ "name": name, "private": is_private, "spellings": self.spellings_of(name) })
        };
        let operands = entry.operands.iter().zip(1..).map(|(operand, position)| {
            json!({
                "kind": kind_path(list.unit, &operand.kind),
                "quantifier": operand.quantifier,
                "name": operand.name.as_deref().map(printable),
                "since": since.get(&(entry.span, Some(position))),
            })
        });
        let words = self.guide.word_count(listed);
        let relations = listed.is_capability().then(|| {
            let naming = self.guide.enabling.naming_capability(&entry.name);
            let (implying, enabled): (Vec<_>, Vec<_>) = naming.partition(Listed::is_capability);
            json!({ "enables": paths(&enabled), "implied_by": paths(&implying) })
        });
        let mut fields = json!({
            "path": listed.path(),
            "names": Value::from_iter(entry.names().map(name)),
            "literal": list.of.spell(entry.number.value),
            "slot": list.of.slot(entry.number.value),
            "class": listed.class().map(printable),
            "words": words.map(|words| json!([words.least, words.most, words.to_string()])),
            "operands": Value::from_iter(operands),
            "capabilities": capability_paths(&entry.capabilities),
            "since": since.get(&(entry.span, None)),
            "relations": relations,
            "declaration": self.declarations.index(self.guide.entry_declaration(listed)),
            "links": self.links.indexes(self.guide.entry_links(listed)),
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

/// A set's own kind has the set's name before it. A kind that it borrows from core has not.
fn kind_path(unit: &Unit, kind: &str) -> String {
    let own = unit.kind(kind).map(|_| format!("{}{kind}", unit.scope));
    own.unwrap_or(kind.to_owned())
}

pub fn paths(entries: &[Listed]) -> Value {
    entries.iter().map(Listed::path).collect()
}

fn capability_paths(names: &[impl std::fmt::Display]) -> Value {
    Value::from_iter(names.iter().map(|name| format!("{CAPABILITY}.{name}")))
}

/// By the span of an entry's or a kind's name: each language, and how the name is written in it.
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
