//! Writes entries back as JSON, in the current dialect and our layout.

use super::{Entry, Kind, Operand, Version};
use crate::base::source::{Name, Spanned};
use crate::json::{self, Node, Value};
use crate::model::grammar::TableOf;

/// Each item of these lists takes one line.
const ROW_KEYS: [&str; 4] = [
    "copyright",
    "instruction_printing_class",
    "operands",
    "parameters",
];

/// Prints a grammar, or a part of one that stands `depth` levels deep.
pub fn print(node: &Node, depth: usize) -> String {
    json::print(node, depth, &ROW_KEYS)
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
        // These are not keys of the grammar format.
        span: _,
        overlay_aliases: _,
    } = entry;
    let number = match of.is_mask() {
        true => Node::string(of.spell(number.value)),
        false => Node::number(number.value),
    };
    let operands = Node::array(operands.iter().map(operand));
    let spell = |version: Spanned<Version>| Node::string(version.to_string());
    Node::object()
        .with(of.name_key(), Node::string(name.as_str()))
        .with("class", class.as_deref().map(Node::string))
        .with(of.number_key(), number)
        .with("aliases", strings(aliases).unless_empty())
        .with(of.operands_key(), operands.unless_empty())
        .with("capabilities", strings(capabilities).unless_empty())
        .with("extensions", strings(extensions).unless_empty())
        .with("provisional", provisional.then(|| Value::Bool(true).into()))
        .with("version", version.map(spell))
        .with("lastVersion", last_version.map(spell))
}

fn operand(operand: &Operand) -> Node<'_> {
    let Operand {
        kind,
        quantifier,
        name,
    } = operand;
    let quantifier = Some(quantifier.symbol()).filter(|symbol| !symbol.is_empty());
    Node::object()
        .with("kind", Node::string(kind.as_str()))
        .with("quantifier", quantifier.map(Node::string))
        .with("name", name.as_deref().map(Node::string))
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
    Node::object()
        .with("category", Node::string(category.name()))
        .with("kind", Node::string(name.as_str()))
        .with("bases", strings(bases).unless_empty())
}

/// A kind, with these enumerants if it is an enum.
pub fn kind<'a>(kind: &'a Kind, enumerants: impl Iterator<Item = Node<'a>>) -> Node<'a> {
    let enumerants = kind.is_enum().then(|| Node::array(enumerants));
    kind_head(kind).with("enumerants", enumerants)
}

pub fn class(tag: &str) -> Node<'_> {
    Node::object().with("tag", Node::string(tag))
}

/// The entry's JSON on one line.
pub fn line(subject: &Entry, of: TableOf<&Kind>) -> String {
    crate::json::print_line(&entry(subject, of))
}
