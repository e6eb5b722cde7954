//! The two sides of a comparison, and which of their units belong together.

use foldhash::HashMap;

use crate::model::input::Origin;
use crate::model::manifest::Manifest;
use crate::model::registry::{Edition, Registry, Unit};
use crate::model::reservations::Reservations;

/// The old side of a comparison: a registry, or what a lock file holds of one.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub editions: &'a [Edition],

    pub manifest: &'a Manifest,
    pub reservations: &'a Reservations,
    /// Whether it has a manifest of its own, whose defaults for `generate` can be compared.
    pub is_project: bool,
    /// The paths of the files that it keeps by hand.
    pub kept: &'a [String],
}

impl<'a> From<&'a Registry> for Side<'a> {
    fn from(registry: &'a Registry) -> Self {
        let input = &registry.input;
        Self {
            manifest: &registry.manifest,
            reservations: &registry.reservations,
            editions: &registry.editions,
            kept: &input.kept.paths,
            is_project: input.origin != Origin::Builtin && input.base.manifest.is_some(),
        }
    }
}

/// Pairs the units of two editions by name, or else by import string. Core comes first.
pub fn pair_units<'a>(
    old: &'a Edition,
    new: &'a Edition,
) -> Vec<(Option<&'a Unit>, Option<&'a Unit>)> {
    let import = |unit: &'a Unit| unit.set().map(|set| set.import.as_str());
    let mut by_name: HashMap<_, &Unit> = new.units.iter().map(|unit| (&unit.scope, unit)).collect();
    let pair = |unit: &'a Unit| (Some(unit), by_name.remove(&unit.scope));
    let mut pairs = Vec::from_iter(old.units.iter().map(pair));
    let unpaired = new
        .units
        .iter()
        .filter(|it| by_name.contains_key(&it.scope));
    let mut by_import: HashMap<_, &Unit> = unpaired.map(|unit| (import(unit), unit)).collect();
    for (old, partner) in &mut pairs {
        if partner.is_none()
            && let Some(renamed) = old.and_then(|old| by_import.remove(&import(old)))
        {
            *partner = by_name.remove(&renamed.scope);
        }
    }
    let added = new
        .units
        .iter()
        .filter(|it| by_name.contains_key(&it.scope));
    pairs.extend(added.map(|unit| (None, Some(unit))));
    pairs
}

/// The units that both sides have, in all editions.
pub fn surviving_units<'a>(old: &'a [Edition], new: &'a [Edition]) -> Vec<(&'a Unit, &'a Unit)> {
    let twin = |old: &'a Edition| Some((old, new.iter().find(|new| new.name == old.name)?));
    let editions = old.iter().filter_map(twin);
    let pairs = editions.flat_map(|(old, new)| pair_units(old, new));
    pairs.filter_map(|(old, new)| old.zip(new)).collect()
}
