//! Edits to JSON text that keep the file's layout.

use super::{Node, parse_part, quote};
use crate::base::edit::Edit;
use crate::base::source::{Sources, Span};
use crate::base::text::join;

/// Removes an item of a JSON list that has at least one more, with its comma.
pub fn remove_item(sources: &Sources, item: Span) -> Edit {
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
    Edit::new(Span::new(item.file, range), "")
}

/// Adds strings to the list under `key` in a JSON object, or adds the list itself.
pub fn extend_list(sources: &Sources, object: Span, key: &str, items: &[&str]) -> Option<Edit> {
    let object = parse_part(sources, object)?;
    let quoted = join(items.iter().map(|item| quote(item)), ", ");
    match object.get(key) {
        _ if items.is_empty() => None,
        Some(list) => Some(match list.items().last() {
            Some(last) => Edit::new(last.span.at_end(), format!(", {quoted}")),
            None => Edit::new(list.span, format!("[ {quoted} ]")),
        }),
        None => add_member(sources, &object, key, &format!("[ {quoted} ]")),
    }
}

/// Appends a member to a JSON object, spaced like the object's first one.
pub fn add_member(sources: &Sources, object: &Node, key: &str, value: &str) -> Option<Edit> {
    let (first, last) = (object.members().first()?, object.members().last()?);
    let text = &sources[object.span.file].text;
    let lead = &text[object.span.start as usize + 1..first.key_span.start as usize];
    let colon = &text[first.key_span.end as usize..first.value.span.start as usize];
    Some(Edit::new(
        last.value.span.at_end(),
        format!(",{lead}\"{key}\"{colon}{value}"),
    ))
}
