//! Compares two registries, edition by edition.

use super::availability::Availability;
use super::change::{Change, EntryChange};
use super::comparison::{Comparison, KindNames};

use super::sides::{Side, pair_units};
use super::{blocks, extensions, facts, keys, names, outer, skipped};

use crate::diagnostic::{Finding, Level, Severity};
use crate::model::manifest::is_kept;
use crate::model::registry::followers::Followers;
use crate::model::registry::{Edition, Registry, Unit};

/// Every change from `old` to `new`.
pub fn compare<'a>(old: impl Into<Side<'a>>, new: &'a Registry) -> Vec<Change<'a>> {
    let side = old.into();
    let old = side.editions;
    let mut changes = Vec::new();
    for edition in old {
        if !new.editions.iter().any(|new| new.name == edition.name) {
            changes.push(outer::edition_removed(edition));
        }
    }
    for edition in &new.editions {
        match old.iter().find(|old| old.name == edition.name) {
            Some(old) => compare_editions(old, edition, &mut changes),
            None => changes.push(outer::edition_added(edition)),
        }
    }

    if !side.is_project {
        changes.retain(|change| !is_overlay_alias_in_a_copy(change));
    }
    changes.extend(names::lost(old, &side.manifest.core, new));
    changes.extend(facts::of_manifest(side, new));
    changes.extend(blocks::compare(side.reservations, new));
    let (keep, kept) = (&new.input.defaults.keep, &new.input.kept.paths);
    let lost = side
        .kept
        .iter()
        .filter(|path| is_kept(keep, path) && !kept.contains(path));
    changes.extend(lost.map(|path| outer::kept_file_lost(new.current().core(), path)));

    let reported = changes
        .iter()
        .flat_map(Change::extensions_losing_an_entry)
        .collect();
    changes.extend(extensions::compare(&old[0], side.manifest, new, &reported));
    let added = Vec::from_iter(changes.iter().filter_map(Change::core_addition));
    changes.extend(skipped::skipped_numbers(new, &added));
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
    for change in changes.iter_mut().filter(|change| !change.rule.is_advice) {
        let reaches = |bar: Level| change.rule.level.is_some_and(|level| level <= bar);
        if deny.is_some_and(reaches) {
            change.severity = Severity::Error;
        } else if reaches(Level::Text) {
            change.severity = Severity::Warning;
        }
    }
}

fn compare_editions<'a>(
    old_edition: &'a Edition,
    edition: &'a Edition,

    changes: &mut Vec<Change<'a>>,
) {
    let followers = Followers::of(edition);
    changes.extend(keys::first_used(old_edition, edition));
    let mut core_kind_names = KindNames::default();
    for pair in pair_units(old_edition, edition) {
        let (old, new) = match pair {
            (Some(old), Some(new)) => (old, new),
            (old, new) => {
                changes.extend(old.map(outer::set_removed));
                changes.extend(new.map(Change::SetAdded));
                continue;
            }
        };
        let mut comparison = Comparison {
            old,
            new,
            availability: Availability {
                old: &old_edition.capabilities,
                new: &edition.capabilities,
            },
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
        changes.extend(facts::of_file(old, new));
        changes.extend(facts::of_set((old_edition, old), (edition, new)));
        changes.extend(keys::stray(old, new));
        if old.is_core() {
            core_kind_names = comparison.kind_names;
        }
    }
}

/// Marks an addition to a rolling set that has no new version.
fn within_version<'a>(change: Change<'a>, old: &'a Unit, new: &'a Unit) -> Change<'a> {
    let stays = new.merged.import_version() <= old.merged.import_version();
    let is_in_own_file = || change.finding().span.file == new.merged.span.file;
    if new.is_rolling() && stays && change.is_growth() && is_in_own_file() {
        Change::RollingAddition {
            old,
            new,
            addition: Box::new(change),
        }
    } else {
        change
    }
}

/// The changes between two versions of one set that stand side by side.
pub fn compare_versions<'a>(edition: &'a Edition, old: &'a Unit, new: &'a Unit) -> Vec<Change<'a>> {
    let mut comparison = Comparison {
        old,
        new,
        availability: Availability {
            old: &edition.capabilities,
            new: &edition.capabilities,
        },
        followers: &Followers::of(edition),
        kind_names: KindNames::default(),
        changes: Vec::new(),
    };
    comparison.grammars();
    comparison.changes
}
