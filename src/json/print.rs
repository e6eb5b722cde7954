//! The one layout in which spvreg writes JSON.

use super::{Member, Node, Value};
use crate::base::text::join;

/// Lists of strings go on one line up to this many bytes of text.
const SHORT_LIST: usize = 100;

pub fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Prints `node` as it would stand `depth` levels deep, from its first character on.
/// The items of a list under one of the `row_keys` each take one line.
pub fn print(node: &Node, depth: usize, row_keys: &[&str]) -> String {
    let inner = |node: &Node| print(node, depth + 1, row_keys);
    let member = |Member { key, value, .. }: &Member| match value.items() {
        rows @ [_, ..] if row_keys.contains(&key.as_ref()) => {
            let rows = lines(rows.iter().map(print_line), depth + 1);
            format!("{} : [{rows}]", quote(key))
        }
        _ => format!("{} : {}", quote(key), inner(value)),
    };
    match (node.items(), node.members()) {
        (items, []) if is_short(items) => print_line(node),
        (items, []) => format!("[{}]", lines(items.iter().map(inner), depth)),
        (_, members) => format!("{{{}}}", lines(members.iter().map(member), depth)),
    }
}

/// What stands between two brackets at `depth`, if each part takes a line.
fn lines(parts: impl Iterator<Item = String>, depth: usize) -> String {
    let indent = "  ".repeat(depth);
    let lines = parts.map(|part| format!("\n{indent}  {part}"));
    format!("{}\n{indent}", join(lines, ","))
}

pub fn print_line(node: &Node) -> String {
    let member = |it: &Member| format!("{} : {}", quote(&it.key), print_line(&it.value));
    match &node.value {
        Value::Null => "null".to_owned(),
        Value::Bool(value) => value.to_string(),
        Value::Number(digits) => digits.to_string(),
        Value::String(text) => quote(text),
        Value::Array(items) if items.is_empty() => "[]".to_owned(),
        Value::Array(items) => format!("[ {} ]", join(items.iter().map(print_line), ", ")),
        Value::Object(members) if members.is_empty() => "{}".to_owned(),
        Value::Object(members) => format!("{{ {} }}", join(members.iter().map(member), ", ")),
    }
}

fn is_short(items: &[Node]) -> bool {
    let is_nested = |item: &Node| matches!(item.value, Value::Array(_) | Value::Object(_));
    let strings = items.iter().filter_map(Node::as_str);
    !items.iter().any(is_nested) && strings.map(str::len).sum::<usize>() <= SHORT_LIST
}
