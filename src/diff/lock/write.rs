//! Writes the current format.

use std::collections::BTreeSet;

use serde_json::json;

use crate::base::source::Name;
use crate::diff::digest::digest;
use crate::diff::set_facts;
use crate::json;
use crate::json::Node;
use crate::model::grammar::{Grammar, Kind, Table, TableOf, write};
use crate::model::registry::{Edition, Registry, Unit};

/// Each item of these lists takes one line.
const ROW_KEYS: [&str; 4] = [
    "instructions",
    "enumerants",
    "instruction_printing_class",
    "reservations",
];

pub fn text(registry: &Registry) -> String {
    let grammars = registry
        .units()
        .map(|(edition, unit)| record(edition, unit));
    let blocks = registry.reservations.spaces.values().flatten();
    let lock = Node::object()
        .with("format", Node::number(super::record::FORMAT))
        .with("digest", Node::string(digest(&registry.editions)))
        .with(
            "manifest",
            Node::from_serde(super::record::manifest(registry)),
        )
        .with("grammars", Node::array(grammars))
        .with(
            "reservations",
            Node::from_serde(json!(Vec::from_iter(blocks))),
        );
    json::print(&lock, 0, &ROW_KEYS) + "\n"
}

fn record<'a>(edition: &'a Edition, unit: &'a Unit) -> Node<'a> {
    let overlay_aliases = Node::from_serde(json!(super::record::overlay_aliases(unit)));
    Node::object()
        .with("edition", Node::string(&edition.name))
        .with("set", unit.scope.set().map(Node::string))
        .with(
            "facts",
            unit.set()
                .map(|_| Node::from_serde(set_facts(edition, unit))),
        )
        .with("overlay_aliases", overlay_aliases.unless_empty())
        .with("grammar", grammar(&unit.merged))
}

fn grammar(merged: &Grammar) -> Node<'_> {
    let magic = merged.magic_number.map(|it| format!("{:#010x}", it.value));
    let mut grammar = Node::object().with("magic_number", magic.map(Node::string));
    for (key, number) in merged.version_keys() {
        grammar = grammar.with(key, number.map(|number| Node::number(number.value)));
    }
    let tags = BTreeSet::from_iter(merged.classes.iter().map(Name::as_str));
    let classes = Node::array(tags.into_iter().map(write::class));
    let instructions = rows(&merged.instructions, TableOf::Instructions);
    let mut kinds = Vec::from_iter(&merged.kinds);
    kinds.sort_by_key(|kind| kind.name());
    let kinds = kinds.into_iter();
    let kinds = kinds.map(|kind| write::kind(kind, rows(&kind.enumerants, TableOf::Kind(kind))));
    grammar
        .with("instruction_printing_class", classes.unless_empty())
        .with("instructions", Node::array(instructions))
        .with("operand_kinds", Node::array(kinds))
}

fn rows<'a>(table: &'a Table, of: TableOf<&'a Kind>) -> impl Iterator<Item = Node<'a>> {
    table.iter().map(move |entry| {
        let mut node = write::entry(entry, of);
        for key in ["aliases", "capabilities", "extensions"] {
            let names = node.items_of_mut(key);
            names.sort_by(|a, b| a.as_str().cmp(&b.as_str()));
        }
        node
    })
}

/// Whether the text is a lock file, though perhaps a damaged one, as after a merge.
pub fn is_lock(text: &str) -> bool {
    let start = text.trim_start_matches('\u{feff}').trim_start();
    let marks = ["\"format\"", "\"digest\"", "\"sha256:", "\"grammars\""];
    start.starts_with(['{', '<']) && marks.iter().all(|mark| text.contains(mark))
}

/// The format of a lock file that a later release wrote, though it may be damaged.
pub fn later_format(text: &str) -> Option<u32> {
    let stated = text.split("\"format\"").skip(1).filter_map(|rest| {
        let rest = rest.trim_start().strip_prefix(':')?.trim_start();
        let digits = rest.split(|c: char| !c.is_ascii_digit()).next()?;
        digits.parse().ok()
    });
    stated.max().filter(|&it| it > super::record::FORMAT)
}
