//! Edits to a JSON text.

use super::layout::Layout;
pub use super::layout::remove_item;
use super::{Node, parse, parse_part, print_line};
use crate::base::edit::Edit;
use crate::base::source::{Sources, Span};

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

/// Removes the item that holds `place` from a list of the file's top-level object.
pub fn remove_from_list(sources: &Sources, key: &str, place: Span) -> Option<Edit> {
    let tree = parse(&sources[place.file]).ok()?;
    let list = tree.get(key)?;
    let mut items = list.items().iter();
    let item = items.find(|item| item.span.range().contains(&place.range().start))?;
    Some(match list.items() {
        [_] => Edit::new(list.span, "[]"),
        _ => remove_item(sources, item.span),
    })
}
