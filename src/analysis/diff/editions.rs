//! Pairs up the editions and sets of two registries.

use foldhash::HashMap;

use super::outer::{Fact, OuterChange};
use super::{Capabilities, Change, Comparison, KindNames, skipped};
use crate::base::source::Name;
use crate::diagnostic::catalogue::NUMBERS_SKIPPED;
use crate::diagnostic::{Finding, Level, Severity};
use crate::model::registry::followers::Followers;
use crate::model::registry::{Edition, Registry, Unit};

/// Every change from `old` to `new`.
pub fn compare<'a>(old: &'a [Edition], new: &'a Registry) -> Vec<Change<'a>> {
    let mut changes = Vec::new();
    for edition in old {
        if !new.editions.iter().any(|new| new.name == edition.name) {
            changes.push(OuterChange::EditionRemoved(edition).into());
        }
    }
    for edition in &new.editions {
        match old.iter().find(|old| old.name == edition.name) {
            Some(old) => compare_editions(old, edition, &mut changes),
            None => changes.push(OuterChange::EditionAdded(edition).into()),
        }
    }
    changes.extend(skipped::skipped_numbers(new, &changes));
    changes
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

fn compare_editions<'a>(old: &'a Edition, new: &'a Edition, changes: &mut Vec<Change<'a>>) {
    let (capabilities, followers) = (Capabilities::new(old, new), Followers::of(new));
    let mut core_kind_names = KindNames::default();
    for pair in pair_units(old, new) {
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
        changes.extend(file_changes(old, new).into_iter().map(Change::from));
        if old.set.is_none() {
            core_kind_names = comparison.kind_names;
        }
    }
}

/// By name, or else by import string. Core comes first.
fn pair_units<'a>(old: &'a Edition, new: &'a Edition) -> Vec<(Option<&'a Unit>, Option<&'a Unit>)> {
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

fn file_changes<'a>(old: &'a Unit, new: &'a Unit) -> Vec<OuterChange<'a>> {
    let facts = Fact::ALL
        .into_iter()
        .filter(|fact| fact.of(old) != fact.of(new));
    let mut changes: Vec<_> = facts
        .map(|fact| OuterChange::Fact { old, new, fact })
        .collect();
    // A lock file has no files as written, and so no keys to compare with.
    if !old.files.is_empty() {
        let mut known: foldhash::HashSet<&str> =
            old.merged.stray_keys.iter().map(Name::as_str).collect();
        let keys = new.merged.stray_keys.iter().filter(|key| known.insert(key));
        changes.extend(keys.map(|key| OuterChange::KeyAdded(new, key)));
    }
    changes
}
