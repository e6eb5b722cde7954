//! Which extension or set each change belongs to, for the headings of release notes.

use foldhash::HashMap;

use super::Change;
use crate::base::source::{Name, Span};
use crate::model::grammar::{CAPABILITY, Entry};
use crate::model::registry::{Edition, List, Registry};

/// By the place of the change's finding. A new entry has one; an old entry only if an extension
/// has come to provide it, as in a promotion.
pub fn origins(changes: &[Change], [old, new]: [&Registry; 2]) -> HashMap<Span, String> {
    let [before, after] = [old, new].map(|side| Providers::of(side.current()));
    let old_extensions = old.offered_extensions();
    let origin = |change: &Change| match *change {
        Change::EntryAdded(list, entry) => {
            let extensions = after.extensions(list, entry);
            let newest = extensions.min_by_key(|name| old_extensions.contains_key(name));
            newest.map(str::to_owned).or(list.unit.scope.set.clone())
        }
        Change::Entry(pair, _) => {
            let known = Vec::from_iter(before.extensions(pair.old_list, pair.old));
            let mut extensions = after.extensions(pair.list, pair.new);
            extensions
                .find(|name| !known.contains(name))
                .map(str::to_owned)
        }
        _ => None,
    };
    let placed = |change| origin(change).map(|origin| (change.finding().span, origin));
    changes.iter().filter_map(placed).collect()
}

/// The capabilities by name.
struct Providers<'a>(HashMap<&'a str, &'a Entry>);

impl<'a> Providers<'a> {
    fn of(edition: &'a Edition) -> Self {
        let capabilities = edition.capabilities().iter();
        Self(
            capabilities
                .map(|entry| (entry.name.as_str(), entry))
                .collect(),
        )
    }

    /// The entry's own, then those of the capabilities that enable it.
    fn extensions(&self, list: List, entry: &'a Entry) -> impl Iterator<Item = &'a str> {
        let is_capability = list.kind_name() == Some(CAPABILITY);
        let enablers = entry.capabilities.iter().filter(move |_| !is_capability);
        let enablers = enablers.filter_map(|name| self.0.get(name.as_str()));
        let theirs = enablers.flat_map(|capability| &capability.extensions);
        entry.extensions.iter().chain(theirs).map(Name::as_str)
    }
}
