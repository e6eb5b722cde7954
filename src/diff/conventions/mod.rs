//! The conventions that reviewers hold new entries to. Old entries break them, so `check` cannot.

mod blocks;
mod entries;
mod pasted;

pub use blocks::missing_contact;

use foldhash::HashSet;

use super::change::{Change, KindChange, Topic};
use crate::base::source::Span;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{MISSING_LICENSE, UNVERSIONED_ADDITION};
use crate::model::grammar::{Entry, write};
use crate::model::notice;
use crate::model::registry::{List, Registry, Unit};

use entries::NewEntry;

/// The conventions that the additions among `changes` break.
pub fn review(changes: &[Change], registry: &Registry) -> Vec<Finding> {
    let mut findings = Vec::new();
    let added = new_core_entries(changes);
    let spans = &added.iter().map(|(_, entry)| entry.span).collect();
    for (list, entry) in added {
        let new = NewEntry {
            registry,
            changes,
            added: spans,
            list,
            entry,
        };
        let breaches = [
            new.class(),
            new.version(),
            new.guard(),
            new.suffix(),
            new.block(),
            new.capability(),
            new.result(),
            new.operand_kinds(),
            new.parameters(),
        ];
        for breach in breaches.into_iter().flatten() {
            let finding = breach.values([String::new(), write::line(entry, list.of)]);
            let name = &entry.name;
            findings.push(finding.about(list, name).names(None, Some(name)));
        }
    }
    findings.extend(blocks::review(changes, registry));
    findings.extend(unversioned_additions(changes));
    findings.extend(changes.iter().filter_map(|it| unlicensed_set(it, registry)));
    findings.sort_by_key(|finding| finding.span);
    findings
}

fn new_core_entries<'a>(changes: &[Change<'a>]) -> Vec<(List<'a>, &'a Entry)> {
    let is_addition = |change: &&Change| {
        matches!(
            change,
            Change::EntryAdded(..) | Change::Kind(_, KindChange::Added(_))
        )
    };
    let mut added = Vec::from_iter(changes.iter().filter(is_addition).flat_map(Change::entries));
    added.retain(|(list, _)| list.unit.scope.is_current_core());
    // The empty mask is there in every kind, and needs nothing.
    added.retain(|(list, entry)| entry.number.value != 0 || !list.of.is_mask());
    added
}

/// The set that the change adds to, and the place of the addition.
fn growth<'a>(change: &Change<'a>) -> Option<(&'a Unit, Span)> {
    match *change {
        Change::EntryAdded(list, entry) => Some((list.unit, entry.name.span)),
        Change::Kind(unit, KindChange::Added(kind)) => Some((unit, kind.name.span)),
        Change::Entry(pair, _) if change.is_growth() => Some((pair.list.unit, pair.new.name.span)),
        _ => None,
    }
}

/// The sets that grow and keep their version. A rolling set that does so has a break instead.
fn unversioned_additions(changes: &[Change]) -> Vec<Finding> {
    let is_raise = |change: &&Change| change.topic() == Some(Topic::HigherVersion);
    let raised = changes.iter().filter(is_raise);
    let mut settled =
        HashSet::from_iter(raised.filter_map(|it| Some(it.finding().detail.entry?.scope)));
    let mut findings = Vec::new();
    for (unit, added) in changes.iter().filter_map(growth) {
        let mut keys = unit.merged.version_keys().into_iter().skip(2);
        if let Some((key, Some(number))) = keys.rfind(|(_, number)| number.is_some())
            && !unit.is_core()
            && unit.is_own(added)
            && settled.insert(unit.scope.clone())
        {
            let message = format!("{} grows, but stays at {key} {number}", unit.scope.whole());
            let finding = UNVERSIONED_ADDITION
                .at(number.span, message)
                .entry(unit.scope.whole())
                .related(added, "added here");
            findings.push(finding.help(format!("raise `{key}`")));
        }
    }
    findings
}

/// A set with no notice gets core's, which is right only for those that Khronos has published.
fn unlicensed_set(change: &Change, registry: &Registry) -> Option<Finding> {
    let Change::SetAdded(unit) = change else {
        return None;
    };
    let (notice, facts_file) = (&unit.merged.copyright, registry.input.facts.file);
    let facts = registry.manifest.sets.get(unit.name());
    let is_published = facts.is_some_and(|it| it.span.is_none_or(|span| span.file == facts_file));
    if unit.is_private
        || (notice.is_empty() && is_published)
        || notice::has_license(notice, &registry.manifest.core)
    {
        return None;
    }
    let message = format!("the new set {} states no licence", unit.scope.whole());
    let help = r#"give it "copyright" : [ "SPDX-FileCopyrightText: YEAR OWNER", "SPDX-License-Identifier: LICENCE" ]"#;
    Some(unit.finding(&MISSING_LICENSE, message).help(help))
}
