//! Edits to the lists of a JSON text.

use super::layout::Layout;
use super::{Node, parse_part, print_line};
use crate::base::edit::Edit;
use crate::base::source::{Sources, Span};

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
    let object = parse_part(sources, object).filter(|_| !items.is_empty())?;
    let items = Vec::from_iter(items.iter().copied().map(Node::string));
    let layout = Layout::of(sources, &object)?;
    Some(match object.get(key) {
        Some(list) => layout.insert_items(list, list.items().len(), &items, &[]),
        None => layout.append_member(&object, key, &print_line(&Node::array(items))),
    })
}
