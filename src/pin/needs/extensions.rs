//! The extensions that a project's names come from.

use std::collections::BTreeSet;

use crate::model::grammar::{Entry, Version, extension_tag};
use crate::model::naming::Owner;
use crate::model::registry::{Edition, List, Registry};
use crate::pin::symbols::{self, EXTENSION_MACROS};
use crate::query::symbols::Symbol;

pub fn used(registry: &Registry, is_used: impl Fn(&Symbol) -> bool) -> BTreeSet<String> {
    let unnamed = registry.unnamed_extensions();
    let mut used = BTreeSet::new();
    for symbol in symbols::of(registry).iter().filter(|it| is_used(it)) {
        if let Owner::Entry {
            list, entry, name, ..
        } = symbol.owner
        {
            let extensions = of_entry(registry.current(), list, entry, name);
            used.extend(extensions.into_iter().map(str::to_owned));
            used.extend(unnamed.get(&entry.span).map(|it| it.to_string()));
        } else {
            let prefixes = EXTENSION_MACROS.iter();
            let named = prefixes.filter_map(|prefix| symbol.path[0].strip_prefix(prefix));
            used.extend(named.map(str::to_owned));
        }
    }
    used
}

/// Of several vendors' extensions, those whose suffix `name` has. An entry that core has taken in
/// needs none, unless it goes by its old name.
fn of_entry<'a>(edition: &'a Edition, list: List, entry: &'a Entry, name: &str) -> Vec<&'a str> {
    let all = edition.extensions_of(list, entry, |_| entry.extensions.is_empty());
    let all = Vec::from_iter(all.into_iter().map(|extension| extension.as_str()));
    let is_its_vendors = |extension: &&str| name.ends_with(extension_tag(extension));
    let own = Vec::from_iter(all.iter().copied().filter(is_its_vendors));
    let is_in_core = matches!(entry.first_version(), Some(Version::Release(..)));
    if own.is_empty() && !is_in_core {
        all
    } else {
        own
    }
}
