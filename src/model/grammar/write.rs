//! Writes entries back as JSON, in the current dialect and our layout.

use super::keys::{self, NAME, NUMBER, OPERANDS};
use super::{Entry, Kind, Operand, Quantifier, spell_number};
use crate::base::source::Name;
use crate::json::{self, Node, Value};

/// Prints a grammar, or a part of one that stands `depth` levels deep.
pub fn print(node: &Node, depth: usize) -> String {
    json::print(
        node,
        depth,
        &[
            "copyright",
            "instruction_printing_class",
            "operands",
            "parameters",
        ],
    )
}

pub fn strings(names: &[Name]) -> Node<'_> {
    Node::array(names.iter().map(|name| Node::string(name.as_str())))
}

pub fn entry<'a>(entry: &'a Entry, kind: Option<&Kind>) -> Node<'a> {
    let keys = keys::of_entry(kind.is_some());
    let mut node = Node::object();
    node.set(keys[NAME].0, Node::string(entry.name.as_str()));
    if let Some(class) = &entry.class {
        node.set("class", Node::string(class.as_str()));
    }
    let number = entry.number.value;
    let is_mask = kind.is_some_and(Kind::is_mask);
    node.set(
        keys[NUMBER].0,
        if is_mask {
            Node::string(spell_number(kind, number))
        } else {
            Node::number(number)
        },
    );
    let lists = [
        ("aliases", strings(&entry.aliases)),
        (
            keys[OPERANDS].0,
            Node::array(entry.operands.iter().map(operand)),
        ),
        ("capabilities", strings(&entry.capabilities)),
        ("extensions", strings(&entry.extensions)),
    ];
    for (key, list) in lists
        .into_iter()
        .filter(|(_, list)| !list.items().is_empty())
    {
        node.set(key, list);
    }
    if entry.provisional {
        node.set("provisional", Value::Bool(true).into());
    }
    for (key, version) in [
        ("version", entry.version),
        ("lastVersion", entry.last_version),
    ] {
        if let Some(version) = version {
            node.set(key, Node::string(version.to_string()));
        }
    }
    node
}

fn operand(operand: &Operand) -> Node<'_> {
    let mut node = Node::object();
    node.set("kind", Node::string(operand.kind.as_str()));
    if operand.quantifier != Quantifier::One {
        node.set("quantifier", Node::string(operand.quantifier.symbol()));
    }
    if let Some(name) = &operand.name {
        node.set("name", Node::string(name.as_str()));
    }
    node
}

/// A kind without its enumerants.
pub fn kind_head(kind: &Kind) -> Node<'_> {
    let mut node = Node::object();
    node.set("category", Node::string(kind.category.name()));
    node.set("kind", Node::string(kind.name.as_str()));
    if !kind.bases.is_empty() {
        node.set("bases", strings(&kind.bases));
    }
    node
}
