//! Pairs up the editions and sets of two registries.

use foldhash::HashMap;

use super::change::EntryChange;
use super::outer::OuterChange;
use super::{Capabilities, Change, Comparison, KindNames, blocks, facts, names, skipped};
use crate::diagnostic::catalogue::NUMBERS_SKIPPED;
use crate::diagnostic::{Finding, Level, Severity};
use crate::model::input::Origin;
use crate::model::manifest::Manifest;
use crate::model::registry::followers::Followers;
use crate::model::registry::{Edition, Registry, Unit};
use crate::model::reservations::Reservations;

/// The old side of a comparison: a registry, or what a lock file holds of one.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub editions: &'a [Edition],
    /// `None` for a lock file of format 1.
    pub surroundings: Option<Surroundings<'a>>,
}

#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub manifest: &'a Manifest,
    pub reservations: &'a Reservations,
    /// Whether it has a manifest of its own, whose defaults for `generate` can be compared.
    pub is_project: bool,
}

impl<'a> From<&'a Registry> for Side<'a> {
    fn from(registry: &'a Registry) -> Self {
        Self {
            editions: &registry.editions,
            surroundings: Some(registry.into()),
        }
    }
}

impl<'a> From<&'a Registry> for Surroundings<'a> {
    fn from(registry: &'a Registry) -> Self {
        let input = &registry.input;
        Self {
            manifest: &registry.manifest,
            reservations: &registry.reservations,
            is_project: input.origin != Origin::Builtin && input.base.manifest.is_some(),
        }
    }
}

/// Every change from `old` to `new`.
pub fn compare<'a>(old: impl Into<Side<'a>>, new: &'a Registry) -> Vec<Change<'a>> {
    let Side {
        editions: old,
        surroundings,
    } = old.into();
    let mut changes = Vec::new();
    for edition in old {
        if !new.editions.iter().any(|new| new.name == edition.name) {
            changes.push(OuterChange::EditionRemoved(edition).into());
        }
    }
    for edition in &new.editions {
        match old.iter().find(|old| old.name == edition.name) {
            Some(old) => compare_editions(old, edition, surroundings.is_some(), &mut changes),
            None => changes.push(OuterChange::EditionAdded(edition).into()),
        }
    }
    match surroundings {
        Some(surroundings) => {
            if !surroundings.is_project {
                changes.retain(|change| !is_overlay_alias_in_a_copy(change));
            }
            changes.extend(names::lost(old, &surroundings.manifest.core, new).map(Change::from));
            changes.extend(
                facts::of_manifest(surroundings, new)
                    .into_iter()
                    .map(Change::from),
            );
            changes.extend(
                blocks::compare(surroundings.reservations, new)
                    .into_iter()
                    .map(Change::from),
            );
        }
        // Such a lock file does not tell an overlay's aliases from the others.
        None => changes
            .retain(|change| !matches!(change, Change::Entry(_, EntryChange::PrintedNameChanged))),
    }
    changes.extend(skipped::skipped_numbers(new, &changes));
    changes
}

/// In a generated tree, the grammars hold an overlay's aliases like any other, though its headers
/// do not print them.
fn is_overlay_alias_in_a_copy(change: &Change) -> bool {
    let Change::Entry(pair, EntryChange::PrintedNameChanged) = change else {
        return false;
    };
    pair.new
        .overlay_aliases
        .contains(pair.old.printed_name().as_str())
}

/// The changes in words, worst first.
pub fn findings(changes: &[Change]) -> Vec<Finding> {
    let mut findings: Vec<Finding> = changes.iter().map(Change::finding).collect();
    findings.sort_by_key(|finding| (finding.rule.level, finding.span));
    findings
}

/// Makes errors of the changes at or above `deny`, and warnings of the other ones that hurt code.
pub fn grade(changes: &mut [Finding], deny: Option<Level>) {
    for change in changes
        .iter_mut()
        .filter(|change| change.rule != &NUMBERS_SKIPPED)
    {
        let reaches = |bar: Level| change.rule.level.is_some_and(|level| level <= bar);
        if deny.is_some_and(reaches) {
            change.severity = Severity::Error;
        } else if reaches(Level::Text) {
            change.severity = Severity::Warning;
        }
    }
}

/// `knows_facts`: the old side holds all facts of its sets.
fn compare_editions<'a>(
    old_edition: &'a Edition,
    edition: &'a Edition,
    knows_facts: bool,
    changes: &mut Vec<Change<'a>>,
) {
    let (capabilities, followers) = (
        Capabilities::new(old_edition, edition),
        Followers::of(edition),
    );
    let mut core_kind_names = KindNames::default();
    for pair in pair_units(old_edition, edition) {
        let (old, new) = match pair {
            (Some(old), Some(new)) => (old, new),
            (old, new) => {
                changes.extend(old.map(|unit| OuterChange::SetRemoved(unit).into()));
                changes.extend(new.map(|unit| OuterChange::SetAdded(unit).into()));
                continue;
            }
        };
        let mut comparison = Comparison {
            old,
            new,
            capabilities: &capabilities,
            followers: &followers,
            kind_names: core_kind_names.clone(),
            changes: Vec::new(),
        };
        comparison.grammars();
        changes.extend(
            comparison
                .changes
                .into_iter()
                .map(|change| within_version(change, old, new)),
        );
        let mut outer = facts::of_file(old, new, knows_facts);
        if knows_facts {
            outer.extend(facts::of_set((old_edition, old), (edition, new)));
        }
        changes.extend(outer.into_iter().map(Change::from));
        if old.set.is_none() {
            core_kind_names = comparison.kind_names;
        }
    }
}

/// By name, or else by import string. Core comes first.
pub fn pair_units<'a>(
    old: &'a Edition,
    new: &'a Edition,
) -> Vec<(Option<&'a Unit>, Option<&'a Unit>)> {
    let import = |unit: &'a Unit| unit.set.as_ref().map(|set| set.import.as_str());
    let mut by_name: HashMap<_, &Unit> = new.units.iter().map(|unit| (&unit.scope, unit)).collect();
    let mut pairs: Vec<_> = old
        .units
        .iter()
        .map(|unit| (Some(unit), by_name.remove(&unit.scope)))
        .collect();
    let newcomers = new
        .units
        .iter()
        .filter(|unit| by_name.contains_key(&unit.scope));
    let mut by_import: HashMap<_, &Unit> = newcomers.map(|unit| (import(unit), unit)).collect();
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
        .filter(|unit| by_name.contains_key(&unit.scope));
    pairs.extend(added.map(|unit| (None, Some(unit))));
    pairs
}

/// Marks an addition to a rolling set that has no new version.
fn within_version<'a>(change: Change<'a>, old: &'a Unit, new: &'a Unit) -> Change<'a> {
    let stays = new.merged.import_version() <= old.merged.import_version();
    let is_in_own_file = || change.finding().span.file == new.merged.span.file;
    if new.is_rolling() && stays && change.is_growth() && is_in_own_file() {
        OuterChange::RollingAddition {
            old,
            new,
            addition: Box::new(change),
        }
        .into()
    } else {
        change
    }
}
