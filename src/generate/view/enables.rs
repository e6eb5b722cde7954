//! For each capability or extension, the entries that list it.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::source::Name;
use crate::model::grammar::Entry;
use crate::model::registry::Edition;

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
