//! Names a unit without borrowing the registry.

use crate::model::registry::{Edition, Registry, Unit};

/// The edition and the unit that an output is for, as indexes. Unit 0 is core.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitId {
    pub edition: usize,
    pub unit: usize,
}

impl UnitId {
    pub fn all(registry: &Registry) -> impl Iterator<Item = Self> {
        let editions = registry.editions.iter().enumerate();
        editions.flat_map(|(edition, grammars)| {
            (0..grammars.units.len()).map(move |unit| Self { edition, unit })
        })
    }

    pub fn within(self, registry: &Registry) -> (&Edition, &Unit) {
        let edition = &registry.editions[self.edition];
        (edition, &edition.units[self.unit])
    }
}
