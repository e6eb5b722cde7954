//! Writes the current format.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::diff::digest::digest;
use crate::diff::set_facts;
use crate::json::{self, Node};
use crate::model::grammar::{Grammar, Kind, Table, write};
use crate::model::registry::{Edition, Registry, Unit};

pub fn text(registry: &Registry) -> String {
    let manifest = &registry.manifest;
    let mut lock = Node::object();
    lock.set("format", Node::number(super::FORMAT));
    lock.set("digest", Node::string(digest(&registry.editions)));
    let offered = registry.offered_extensions().into_iter();
    let extensions = BTreeMap::from_iter(offered.filter_map(|(name, it)| Some((name, it.facts?))));
    let facts = json!({
        "release": manifest.release,
        "generate": manifest.generate,
        "core": manifest.core,
        "extensions": extensions,
    });
    lock.set("manifest", node(facts));
    lock.set(
        "grammars",
        Node::array(
            registry
                .units()
                .map(|(edition, unit)| record(edition, unit)),
        ),
    );
    let blocks = registry.reservations.spaces.values().flatten();
    lock.set("reservations", node(json!(blocks.collect::<Vec<_>>())));
    json::print(
        &lock,
        0,
        &[
            "instructions",
            "enumerants",
            "instruction_printing_class",
            "reservations",
        ],
    ) + "\n"
}

/// Leaves out the keys that have no value.
fn node(value: Value) -> Node<'static> {
    match value {
        Value::Null => json::Value::Null.into(),
        Value::Bool(value) => json::Value::Bool(value).into(),
        Value::Number(number) => json::Value::Number(number.to_string().into()).into(),
        Value::String(text) => Node::string(text),
        Value::Array(items) => Node::array(items.into_iter().map(node)),
        Value::Object(members) => {
            let stated = members.into_iter().filter(|(_, value)| !value.is_null());
            let member = |(key, value): (String, Value)| json::Member {
                key: key.into(),
                key_span: Default::default(),
                value: node(value),
            };
            json::Value::Object(stated.map(member).collect()).into()
        }
    }
}

fn record<'a>(edition: &'a Edition, unit: &'a Unit) -> Node<'a> {
    let mut record = Node::object();
    record.set("edition", Node::string(&edition.name));
    if let Some(set) = &unit.set {
        record.set("set", Node::string(&set.name));
        record.set("facts", node(set_facts(edition, unit)));
    }
    let mut overlay_aliases = Vec::new();
    for list in unit.merged_lists() {
        let aliases = list
            .table
            .entries
            .iter()
            .flat_map(|entry| &entry.overlay_aliases);
        overlay_aliases.extend(aliases.map(|alias| list.show(alias)));
    }
    if !overlay_aliases.is_empty() {
        overlay_aliases.sort();
        record.set("overlay_aliases", node(json!(overlay_aliases)));
    }
    record.set("grammar", grammar(&unit.merged));
    record
}

fn grammar(merged: &Grammar) -> Node<'_> {
    let mut grammar = Node::object();
    if let Some(magic) = merged.magic_number {
        grammar.set(
            "magic_number",
            Node::string(format!("{:#010x}", magic.value)),
        );
    }
    let numbers = [
        ("major_version", merged.major_version),
        ("minor_version", merged.minor_version),
        ("version", merged.version),
        ("revision", merged.revision),
    ];
    for (key, number) in numbers {
        if let Some(number) = number {
            grammar.set(key, Node::number(number.value));
        }
    }
    let tags: std::collections::BTreeSet<&str> =
        merged.classes.iter().map(|tag| tag.as_str()).collect();
    if !tags.is_empty() {
        grammar.set(
            "instruction_printing_class",
            node(tags.into_iter().map(|tag| json!({ "tag": tag })).collect()),
        );
    }
    grammar.set("instructions", rows(&merged.instructions, None));
    let mut kinds: Vec<&Kind> = merged.kinds.iter().collect();
    kinds.sort_by_key(|kind| &kind.name.value);
    grammar.set("operand_kinds", Node::array(kinds.into_iter().map(kind)));
    grammar
}

fn kind(kind: &Kind) -> Node<'_> {
    let mut node = write::kind_head(kind);
    if kind.is_enum() {
        node.set("enumerants", rows(&kind.enumerants, Some(kind)));
    }
    node
}

fn rows<'a>(table: &'a Table, kind: Option<&Kind>) -> Node<'a> {
    Node::array(table.entries.iter().map(|entry| {
        let mut node = write::entry(entry, kind);
        for key in ["aliases", "capabilities", "extensions"] {
            if let Some(list) = node.get_mut(key) {
                list.items_mut().sort_by(|a, b| a.as_str().cmp(&b.as_str()));
            }
        }
        node
    }))
}
