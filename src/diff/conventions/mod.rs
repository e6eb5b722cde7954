//! The conventions that reviewers hold new entries to. Old entries break them, so `check` cannot.

mod blocks;
mod entries;
mod pasted;

pub use blocks::missing_contact;

use foldhash::HashSet;

use super::change::Topic;
use super::change::{Change, KindChange};
use crate::base::source::Span;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{MISSING_LICENSE, UNVERSIONED_ADDITION};
use crate::model::notice;

use crate::model::registry::{Registry, Unit};

/// The conventions that the additions among `changes` break.
pub fn review(changes: &[Change], registry: &Registry) -> Vec<Finding> {
    let mut findings = entries::review(changes, registry);
    findings.extend(blocks::review(changes, registry));
    findings.extend(unversioned_additions(changes));
    findings.extend(changes.iter().filter_map(|it| unlicensed_set(it, registry)));
    findings.sort_by_key(|finding| finding.span);
    findings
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

/// A rolling set's addition is a break instead, and is not among these changes.
fn unversioned_additions(changes: &[Change]) -> Vec<Finding> {
    let raised = changes
        .iter()
        .filter(|it| it.topic() == Some(Topic::HigherVersion));
    let mut settled: HashSet<_> = raised
        .filter_map(|it| Some(it.finding().detail.entry?.scope))
        .collect();
    let mut findings = Vec::new();
    for (unit, added) in changes.iter().filter_map(growth) {
        if let Some(number) = unit.merged.revision.or(unit.merged.version)
            && !unit.is_core()
            && added.file == unit.merged.span.file
            && settled.insert(unit.scope.clone())
        {
            let key = if unit.merged.revision.is_some() {
                "revision"
            } else {
                "version"
            };
            let message = format!("{} grows, but stays at {key} {number}", unit.scope.whole());
            let finding = UNVERSIONED_ADDITION
                .at(number.span, message)
                .entry(unit.scope.whole());
            findings.push(
                finding
                    .related(added, "added here")
                    .help(format!("raise `{key}`")),
            );
        }
    }
    findings
}

/// A set with no notice gets core's, which is right only for those that Khronos has published.
fn unlicensed_set(change: &Change, registry: &Registry) -> Option<Finding> {
    let Change::SetAdded(unit) = change else {
        return None;
    };
    let (notice, facts) = (
        &unit.merged.copyright,
        registry.manifest.sets.get(unit.name()),
    );
    let is_published = facts.is_some_and(|it| {
        it.span
            .is_none_or(|span| span.file == registry.input.facts.file)
    });
    if unit.is_private
        || (notice.is_empty() && is_published)
        || notice::has_license(notice, &registry.manifest.core)
    {
        return None;
    }
    let message = format!("the new set {} states no licence", unit.scope.whole());
    let help = r#"give it "copyright" : [ "SPDX-FileCopyrightText: YEAR OWNER", "SPDX-License-Identifier: LICENCE" ]"#;
    Some(super::outer::about(&MISSING_LICENSE, unit, message).help(help))
}
