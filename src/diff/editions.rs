//! Compares two registries, edition by edition.

use super::change::{Change, EntryChange};
use super::comparison::Comparison;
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
            Some(old) => changes.extend(compare_editions([old, edition])),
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
    let is_lost = |path: &&String| is_kept(keep, path) && !kept.contains(path);
    let lost = side.kept.iter().filter(is_lost);
    changes.extend(lost.map(|path| outer::kept_file_lost(new.current().core(), path)));

    let reported = changes.iter().flat_map(Change::extensions_losing_an_entry);
    let reported = reported.collect();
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
    let printed = pair.old.printed_name();
    pair.new.overlay_aliases.contains(printed.as_str())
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

fn compare_editions(editions @ [before, after]: [&Edition; 2]) -> Vec<Change<'_>> {
    let followers = Followers::of(after);
    let mut changes = keys::first_used(before, after);
    // Sets use core's kinds, so they inherit its renamings.
    let mut renamed_in_core = Default::default();
    for pair in pair_units(before, after) {
        let (Some(old), Some(new)) = pair else {
            changes.extend(pair.0.map(outer::set_removed));
            changes.extend(pair.1.map(Change::SetAdded));
            continue;
        };
        let mut comparison = Comparison::new(editions, [old, new], &followers);
        comparison.renamed_kinds.clone_from(&renamed_in_core);
        comparison.grammars();
        let found = comparison.changes.into_iter();
        changes.extend(found.map(|change| within_version(change, old, new)));
        changes.extend(facts::of_unit(editions, [old, new]));
        changes.extend(keys::stray(old, new));
        if old.is_core() {
            renamed_in_core = comparison.renamed_kinds;
        }
    }
    changes
}

/// Marks an addition to a rolling set that has no new version.
fn within_version<'a>(change: Change<'a>, old: &'a Unit, new: &'a Unit) -> Change<'a> {
    let stays = new.merged.import_version() <= old.merged.import_version();
    if !(new.is_rolling() && stays && change.is_growth() && new.is_own(change.finding().span)) {
        return change;
    }
    let addition = Box::new(change);
    Change::RollingAddition { old, new, addition }
}

/// The changes between two versions of one set that stand side by side.
pub fn compare_versions<'a>(edition: &'a Edition, old: &'a Unit, new: &'a Unit) -> Vec<Change<'a>> {
    let followers = Followers::of(edition);
    let mut comparison = Comparison::new([edition; 2], [old, new], &followers);
    comparison.grammars();
    comparison.changes
}
