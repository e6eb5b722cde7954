//! Edits to source text that leave every other byte alone.

use crate::json::{self, Node};
use crate::source::{Sources, Span};
use crate::text::join;

#[derive(Clone, Debug)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    /// Removes an item of a JSON list that has at least one more, with its comma.
    pub fn remove_item(sources: &Sources, item: Span) -> Self {
        let text = &sources[item.file].text;
        let before = text[..item.start as usize].trim_end();
        let range = match before.strip_suffix(',') {
            Some(before) => before.trim_end().len()..item.end as usize,
            None => {
                let after = text[item.end as usize..].trim_start();
                let next = after.strip_prefix(',').unwrap_or(after).trim_start();
                item.start as usize..text.len() - next.len()
            }
        };
        Self::new(Span::new(item.file, range), "")
    }

    /// Adds strings to the list under `key` in a JSON object, or adds the list itself.
    pub fn extend_list(sources: &Sources, object: Span, key: &str, items: &[&str]) -> Option<Self> {
        let object = json::parse_part(sources, object)?;
        let quoted = join(items.iter().map(|item| json::quote(item)), ", ");
        match object.get(key) {
            _ if items.is_empty() => None,
            Some(list) => Some(match list.items().last() {
                Some(last) => Self::new(last.span.at_end(), format!(", {quoted}")),
                None => Self::new(list.span, format!("[ {quoted} ]")),
            }),
            None => Self::add_member(sources, &object, key, &format!("[ {quoted} ]")),
        }
    }

    /// Appends a member to a JSON object, spaced like the object's first one.
    pub fn add_member(sources: &Sources, object: &Node, key: &str, value: &str) -> Option<Self> {
        let (first, last) = (object.members().first()?, object.members().last()?);
        let text = &sources[object.span.file].text;
        let lead = &text[object.span.start as usize + 1..first.key_span.start as usize];
        let colon = &text[first.key_span.end as usize..first.value.span.start as usize];
        Some(Self::new(last.value.span.at_end(), format!(",{lead}\"{key}\"{colon}{value}")))
    }
}

/// Applies edits that do not overlap. Insertions at one place keep their order.
pub fn apply(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| edit.span);
    let mut result = String::with_capacity(text.len());
    let mut done = 0;
    for edit in edits {
        result.push_str(&text[done..edit.span.start as usize]);
        result.push_str(&edit.text);
        done = edit.span.end as usize;
    }
    result + &text[done..]
}
