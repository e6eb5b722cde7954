//! The one layout in which spvreg writes JSON.

use super::{Node, Value};

/// Lists of strings go on one line up to this many bytes of text.
const SHORT_LIST: usize = 100;

pub fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Prints `node` as it would stand `depth` levels deep, from its first character on.
/// The items of a list under one of the `row_keys` each take one line.
pub fn print(node: &Node, depth: usize, row_keys: &[&str]) -> String {
    let mut printer = Printer {
        out: String::new(),
        row_keys,
    };
    printer.block(node, depth, false);
    printer.out
}

pub fn print_line(node: &Node) -> String {
    let mut printer = Printer {
        out: String::new(),
        row_keys: &[],
    };
    printer.line(node);
    printer.out
}

struct Printer<'a> {
    out: String,
    row_keys: &'a [&'a str],
}

impl Printer<'_> {
    fn block(&mut self, node: &Node, depth: usize, as_rows: bool) {
        match &node.value {
            Value::Array(items) if !items.is_empty() && (as_rows || !is_short(items)) => {
                for (index, item) in items.iter().enumerate() {
                    self.new_line(if index == 0 { "[" } else { "," }, depth + 1);
                    if as_rows {
                        self.line(item)
                    } else {
                        self.block(item, depth + 1, false)
                    }
                }
                self.new_line("", depth);
                self.out.push(']');
            }
            Value::Object(members) if !members.is_empty() => {
                for (index, member) in members.iter().enumerate() {
                    self.new_line(if index == 0 { "{" } else { "," }, depth + 1);
                    self.key(&member.key);
                    self.block(
                        &member.value,
                        depth + 1,
                        self.row_keys.contains(&member.key.as_ref()),
                    );
                }
                self.new_line("", depth);
                self.out.push('}');
            }
            _ => self.line(node),
        }
    }

    fn line(&mut self, node: &Node) {
        match &node.value {
            Value::Null => self.out.push_str("null"),
            Value::Bool(value) => self.out.push_str(if *value { "true" } else { "false" }),
            Value::Number(digits) => self.out.push_str(digits),
            Value::String(text) => self.out.push_str(&quote(text)),
            Value::Array(items) => {
                self.out.push('[');
                for (index, item) in items.iter().enumerate() {
                    self.out.push_str(if index == 0 { " " } else { ", " });
                    self.line(item);
                }
                self.out.push_str(if items.is_empty() { "]" } else { " ]" });
            }
            Value::Object(members) => {
                self.out.push('{');
                for (index, member) in members.iter().enumerate() {
                    self.out.push_str(if index == 0 { " " } else { ", " });
                    self.key(&member.key);
                    self.line(&member.value);
                }
                self.out
                    .push_str(if members.is_empty() { "}" } else { " }" });
            }
        }
    }

    fn key(&mut self, key: &str) {
        self.out.push_str(&quote(key));
        self.out.push_str(" : ");
    }

    fn new_line(&mut self, after: &str, depth: usize) {
        self.out.push_str(after);
        self.out.push('\n');
        self.out.extend(std::iter::repeat_n("  ", depth));
    }
}

fn is_short(items: &[Node]) -> bool {
    let width = |item: &Node| match &item.value {
        Value::Array(_) | Value::Object(_) => None,
        _ => Some(item.as_str().map_or(0, str::len)),
    };
    items
        .iter()
        .map(width)
        .sum::<Option<usize>>()
        .is_some_and(|width| width <= SHORT_LIST)
}
