//! Writes the current format.

use serde_json::{Value, json};

use crate::diff::digest::digest;
use crate::diff::set_facts;
use crate::json::{self, Node};
use crate::model::grammar::{Grammar, Kind, Table, TableOf, write};
use crate::model::registry::{Edition, Registry, Unit};

pub fn text(registry: &Registry) -> String {
    let mut lock = Node::object();
    lock.set("format", Node::number(super::record::FORMAT));
    lock.set("digest", Node::string(digest(&registry.editions)));
    lock.set("manifest", node(super::record::manifest(registry)));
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
            Node::from_members(stated.map(|(key, value)| (key, node(value))))
        }
    }
}

fn record<'a>(edition: &'a Edition, unit: &'a Unit) -> Node<'a> {
    let mut record = Node::object();
    record.set("edition", Node::string(&edition.name));
    if let Some(set) = unit.set() {
        record.set("set", Node::string(&set.name));
        record.set("facts", node(set_facts(edition, unit)));
    }
    let overlay_aliases = super::record::overlay_aliases(unit);
    if !overlay_aliases.is_empty() {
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
    grammar.set(
        "instructions",
        rows(&merged.instructions, TableOf::Instructions),
    );
    let mut kinds: Vec<&Kind> = merged.kinds.iter().collect();
    kinds.sort_by_key(|kind| &kind.name.value);
    grammar.set("operand_kinds", Node::array(kinds.into_iter().map(kind)));
    grammar
}

fn kind(kind: &Kind) -> Node<'_> {
    let mut node = write::kind_head(kind);
    if kind.is_enum() {
        node.set("enumerants", rows(&kind.enumerants, TableOf::Kind(kind)));
    }
    node
}

fn rows<'a>(table: &'a Table, of: TableOf<&Kind>) -> Node<'a> {
    Node::array(table.entries.iter().map(|entry| {
        let mut node = write::entry(entry, of);
        for key in ["aliases", "capabilities", "extensions"] {
            if let Some(list) = node.get_mut(key) {
                list.items_mut().sort_by(|a, b| a.as_str().cmp(&b.as_str()));
            }
        }
        node
    }))
}

/// Whether the text is a lock file, though perhaps a damaged one, as after a merge.
pub fn is_lock(text: &str) -> bool {
    text.trim_start_matches('\u{feff}')
        .trim_start()
        .starts_with(['{', '<'])
        && ["\"format\"", "\"digest\"", "\"sha256:", "\"grammars\""]
            .iter()
            .all(|mark| text.contains(mark))
}

/// The format of a lock file that a later release wrote, though it may be damaged.
pub fn later_format(text: &str) -> Option<u32> {
    let stated = text.split("\"format\"").skip(1).filter_map(|rest| {
        let rest = rest.trim_start().strip_prefix(':')?.trim_start();
        rest.split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    });
    stated
        .max()
        .filter(|&format| format > super::record::FORMAT)
}
