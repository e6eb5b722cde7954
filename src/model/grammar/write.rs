//! Writes entries back as JSON, in the current dialect and our layout.

use super::keys::{NAME, NUMBER, OPERANDS};
use super::{Entry, Kind, Operand, Quantifier};
use crate::base::source::Name;
use crate::json::{self, Node, Value};
use crate::model::grammar::TableOf;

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

pub fn entry<'a>(entry: &'a Entry, of: TableOf<&Kind>) -> Node<'a> {
    let Entry {
        name,
        number,
        aliases,
        class,
        operands,
        capabilities,
        extensions,
        version,
        last_version,
        provisional,
        // No keys of the format.
        span: _,
        overlay_aliases: _,
    } = entry;
    let keys = of.keys();
    let mut node = Node::object();
    node.set(keys[NAME].0, Node::string(name.as_str()));
    if let Some(class) = class {
        node.set("class", Node::string(class.as_str()));
    }
    let number = if of.is_mask() {
        Node::string(of.spell(number.value))
    } else {
        Node::number(number.value)
    };
    node.set(keys[NUMBER].0, number);
    let lists = [
        ("aliases", strings(aliases)),
        (keys[OPERANDS].0, Node::array(operands.iter().map(operand))),
        ("capabilities", strings(capabilities)),
        ("extensions", strings(extensions)),
    ];
    for (key, list) in lists
        .into_iter()
        .filter(|(_, list)| !list.items().is_empty())
    {
        node.set(key, list);
    }
    if *provisional {
        node.set("provisional", Value::Bool(true).into());
    }
    for (key, version) in [("version", version), ("lastVersion", last_version)] {
        if let Some(version) = version {
            node.set(key, Node::string(version.to_string()));
        }
    }
    node
}

fn operand(
    Operand {
        kind,
        quantifier,
        name,
    }: &Operand,
) -> Node<'_> {
    let mut node = Node::object();
    node.set("kind", Node::string(kind.as_str()));
    if *quantifier != Quantifier::One {
        node.set("quantifier", Node::string(quantifier.symbol()));
    }
    if let Some(name) = name {
        node.set("name", Node::string(name.as_str()));
    }
    node
}

/// A kind without its enumerants.
pub fn kind_head(kind: &Kind) -> Node<'_> {
    let Kind {
        name,
        category,
        bases,
        enumerants: _,
        span: _,
    } = kind;
    let mut node = Node::object();
    node.set("category", Node::string(category.name()));
    node.set("kind", Node::string(name.as_str()));
    if !bases.is_empty() {
        node.set("bases", strings(bases));
    }
    node
}

/// The entry's JSON on one line.
pub fn line(subject: &Entry, of: TableOf<&Kind>) -> String {
    crate::json::print_line(&entry(subject, of))
}
