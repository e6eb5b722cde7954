//! Changes the value at the end of a path of keys, and leaves all other bytes of the file alone.

use super::layout::Layout;
use super::{Node, parse, print};
use crate::base::edit::Edit;
use crate::base::source::{FileId, Sources};

/// Each item of these lists takes a line, so that a change to one is a change of one line.
const ROW_KEYS: [&str; 4] = ["keep", "waivers", "known_faults", "faults_at_adoption"];

#[derive(Clone, Copy, PartialEq)]
pub enum OldList {
    IsReplaced,
    /// The old list keeps its items, and gains those of the new one.
    Grows,
}

/// An edit that sets the value, and makes any object on the path that is missing. `None` if the
/// file is not JSON.
pub fn set(
    sources: &Sources,
    file: FileId,
    keys: &[&str],
    value: Node,
    old_list: OldList,
) -> Option<Edit> {
    let tree = parse(&sources[file]).ok()?;
    let (mut object, mut depth) = (&tree, 0);
    while let Some(inner) = object.get(keys[depth]).filter(|_| depth + 1 < keys.len()) {
        (object, depth) = (inner, depth + 1);
    }
    let wrap = |value, key: &&str| Node::from_members([(key.to_string(), value)]);
    let (key, value) = (keys[depth], keys[depth + 1..].iter().rfold(value, wrap));
    let Some(layout) = Layout::of(sources, &tree) else {
        let text = print(&wrap(value, &key), 0, &ROW_KEYS);
        return Some(Edit::new(tree.span, text));
    };
    match object.get(key) {
        Some(list) if old_list == OldList::Grows => {
            let models = Vec::from_iter(list.items());
            Some(layout.insert_items(list, models.len(), value.items(), &models))
        }
        // A whole new section has nothing to take its shape from.
        None if depth == 0 && value.items().is_empty() => {
            Some(layout.append_member(object, key, &print(&value, 1, &ROW_KEYS)))
        }
        None if depth == 0 => Some(layout.insert_list(object, key, value.items(), &[])),
        _ => {
            // A new set or extension goes in alphabetical order, so that two branches seldom add a
            // line at the same place.
            let siblings = object.members().iter().map(|member| member.key.as_ref());
            let earlier = Vec::from_iter(siblings.filter(|other| depth == 1 && *other < key));
            layout.set_member(object, &earlier, key, Some(&value), &[object])
        }
    }
}
