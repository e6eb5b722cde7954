//! Which numbers are taken in each space of spir-v.xml.

use std::collections::BTreeMap;

use super::{List, Registry};
use crate::diagnostic::EntryPath;
use crate::model::reservations::ENUMERANTS;

/// The numbers that specifications have published. They are taken, even if no grammar has them.
#[derive(Default)]
pub struct Published {
    /// The numbers for each table. A table's key is the path that an entry with an empty name would
    /// have in it.
    numbers: BTreeMap<EntryPath, Vec<u32>>,
    /// Values of core enumerants whose kind the registry lacks, or that is not stated.
    pub of_unknown_kinds: Vec<u32>,
}

impl Published {
    #[cfg(feature = "cli")]
    pub fn add(&mut self, list: List, number: u32) {
        self.numbers.entry(list.path("")).or_default().push(number);
    }

    /// The sorted slots that the table's entries take, in the grammar or in a specification. A slot
    /// is a number, or for a mask the index of a bit.
    pub fn slots(&self, list: List) -> Vec<u32> {
        let mut slots = slots(list);
        let numbers = self.numbers.get(&list.path("")).into_iter().flatten();
        slots.extend(numbers.filter_map(|&number| list.of.slot(number)));
        slots.sort_unstable();
        slots.dedup();
        slots
    }
}

/// The sorted slots that core takes in each space of spir-v.xml.
pub struct Usage<'a>(BTreeMap<&'a str, Vec<u32>>);

impl<'a> Usage<'a> {
    pub fn of(registry: &'a Registry) -> Self {
        Self::with_published(registry, &Published::default())
    }

    pub fn with_published(registry: &'a Registry, published: &Published) -> Self {
        let mut spaces: BTreeMap<&str, Vec<u32>> = BTreeMap::new();
        for list in registry.current().core().merged_lists() {
            if let Some(space) = registry.space_of(list) {
                let slots = spaces.entry(space.name).or_default();
                slots.extend(published.slots(list));
            }
        }
        spaces
            .entry(ENUMERANTS)
            .or_default()
            .extend(&published.of_unknown_kinds);
        for slots in spaces.values_mut() {
            slots.sort_unstable();
            slots.dedup();
        }
        Self(spaces)
    }

    pub fn of_space(&self, name: &str) -> &[u32] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }
}

pub fn slots(list: List) -> Vec<u32> {
    let numbers = list.table.iter().map(|entry| entry.number.value);
    numbers.filter_map(|number| list.of.slot(number)).collect()
}
