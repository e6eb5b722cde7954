//! The numbers that specifications have taken, whether or not a grammar has them.

use std::collections::BTreeMap;

use crate::diagnostic::EntryPath;
use crate::model::registry::List;
use crate::model::reservations::slot;
#[cfg(feature = "cli")]
use crate::model::{
    registry::Registry,
    specification::{self, Home, Indexes, Specification},
};

#[derive(Default)]
pub struct Published {
    /// By the path of the table, which is that of an entry with no name.
    numbers: BTreeMap<EntryPath, Vec<u32>>,
    /// Values of core enumerants whose kind the registry lacks, or that is not stated.
    pub(super) of_unknown_kinds: Vec<u32>,
}

impl Published {
    #[cfg(feature = "cli")]
    pub fn of(registry: &Registry, specifications: &[Specification]) -> Self {
        let indexes = Indexes::of(registry);
        let mut published = Self::default();
        for statement in specifications
            .iter()
            .flat_map(|specification| specification::link(specification, &indexes))
        {
            match statement.home {
                Home::Known(list) => published
                    .numbers
                    .entry(list.path(""))
                    .or_default()
                    .push(statement.number()),
                Home::NewKind(_) | Home::Unknown
                    if statement.specification.is_extension()
                        && !statement.definition.is_bit_pattern =>
                {
                    published.of_unknown_kinds.push(statement.number());
                }
                _ => {}
            }
        }
        published
    }

    /// The sorted slots that the table's entries take, in the grammar or in a specification.
    pub(super) fn slots(&self, list: List) -> Vec<u32> {
        let mut slots = super::slots(list);
        let numbers = self.numbers.get(&list.path("")).into_iter().flatten();
        slots.extend(numbers.filter_map(|&number| slot(list.kind, number)));
        slots.sort_unstable();
        slots.dedup();
        slots
    }
}
