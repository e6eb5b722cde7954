//! Which extension or set each change belongs to, for the headings of release notes.

use foldhash::HashMap;

use super::Change;
use crate::base::source::{Name, Span};

use crate::model::registry::Registry;

/// By the place of the change's finding. A new entry has one; an old entry only if an extension
/// has come to provide it, as in a promotion.
pub fn origins<'a>(changes: &[Change<'a>], [old, new]: [&'a Registry; 2]) -> HashMap<Span, String> {
    let extensions = |side: &'a Registry, list, entry| {
        let extensions = side.current().extensions_of(list, entry, |_| true);
        extensions.into_iter().map(Name::as_str)
    };
    let old_extensions = old.offered_extensions();
    let origin = |change: &Change<'a>| match *change {
        Change::EntryAdded(list, entry) => {
            let extensions = extensions(new, list, entry);
            let newest = extensions.min_by_key(|name| old_extensions.contains_key(name));
            newest.or(list.unit.scope.set()).map(str::to_owned)
        }
        Change::Entry(pair, _) => {
            let known = Vec::from_iter(extensions(old, pair.old_list, pair.old));
            let mut extensions = extensions(new, pair.list, pair.new);
            extensions
                .find(|name| !known.contains(name))
                .map(str::to_owned)
        }
        _ => None,
    };
    let placed = |change| origin(change).map(|origin| (change.finding().span, origin));
    changes.iter().filter_map(placed).collect()
}
