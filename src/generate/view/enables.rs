//! The capabilities and the extensions, each with what is known of it.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use tera::Value;

use super::fields::pair;
use super::object::{list, object};
use crate::base::source::Name;
use crate::model::grammar::{Entry, Version};
use crate::model::registry::{Edition, Registry};

#[derive(Serialize)]
pub struct Enabler<'a> {
    name: &'a str,
    /// Each as `set/Kind.Name`, without the parts that it does not have.
    entries: Vec<String>,
}

pub fn by<'a>(edition: &'a Edition, enablers: fn(&Entry) -> &Vec<Name>) -> Vec<Enabler<'a>> {
    let mut index: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for list in edition.units.iter().flat_map(|unit| unit.merged_lists()) {
        for entry in list.table.entries.iter() {
            for enabler in enablers(entry) {
                index
                    .entry(enabler)
                    .or_default()
                    .push(list.path(&entry.name).to_string());
            }
        }
    }
    index
        .into_iter()
        .map(|(name, entries)| Enabler { name, entries })
        .collect()
}

/// By name.
pub fn offered(registry: &Registry) -> Value {
    let capabilities = registry.current().capabilities().iter();
    let of_capabilities = capabilities.flat_map(|entry| &entry.extensions);
    let of_capabilities = BTreeSet::from_iter(of_capabilities.map(Name::as_str));
    let offered = registry.offered_extensions().into_iter();
    list(offered.map(|(name, extension)| {
        object! {
            name: name,
            version: pair(extension.version()).to_value(),
            version_word: extension.version().map_or(0, Version::word),
            specification: extension.specification(),
            named: extension.mention.is_some(),
            has_capability: of_capabilities.contains(name),
        }
    }))
}
