//! The capabilities and the extensions, each with what is known of it.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::entries::pair;
use super::object::{list, object};
use crate::base::source::Name;
use crate::model::grammar::{Entry, Version};
use crate::model::registry::{Edition, Registry};

/// Each name in such a list, with the entries that list it, as `set/Kind.Name`.
pub fn by(edition: &Edition, names: fn(&Entry) -> &Vec<Name>) -> impl Serialize {
    let mut index: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (table, entry) in edition.entries() {
        for name in names(entry) {
            index
                .entry(name)
                .or_default()
                .push(table.path(&entry.name).to_string());
        }
    }
    list(
        index
            .into_iter()
            .map(|(name, entries)| object! { name: name, entries: entries }),
    )
}

/// By name.
pub fn offered(registry: &Registry) -> impl Serialize {
    let capabilities = registry.current().capabilities.all().iter();
    let of_capabilities = capabilities.flat_map(|entry| &entry.extensions);
    let of_capabilities = BTreeSet::from_iter(of_capabilities.map(Name::as_str));
    let offered = registry.offered_extensions().into_iter();
    list(offered.map(|(name, extension)| {
        object! {
            name: name,
            version: pair(extension.version()),
            version_word: extension.version().map_or(0, Version::word),
            specification: extension.specification(),
            named: extension.mention.is_some(),
            has_capability: of_capabilities.contains(name),
        }
    }))
}
