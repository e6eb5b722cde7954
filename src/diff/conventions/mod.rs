//! The conventions that reviewers hold new entries to. Old entries break them, so `check` cannot.

mod blocks;
mod entries;

pub use blocks::missing_contact;

use foldhash::HashSet;

use super::change::{Change, KindChange};
use super::outer::OuterChange;
use crate::base::source::Span;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{UNVERSIONED_ADDITION, VERSION_CHANGED};

use crate::model::registry::{Registry, Unit};

/// The conventions that the additions among `changes` break.
pub fn review(changes: &[Change], registry: &Registry) -> Vec<Finding> {
    let mut findings = entries::review(changes, registry);
    findings.extend(blocks::review(changes, registry));
    findings.extend(unversioned_additions(changes));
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
        .filter(|change| change.rule() == &VERSION_CHANGED);
    let mut settled: HashSet<_> = raised
        .filter_map(|change| match change {
            Change::Outer(OuterChange::Fact(fact)) => Some(&fact.owner.scope),
            _ => None,
        })
        .collect();
    let mut findings = Vec::new();
    for (unit, added) in changes.iter().filter_map(growth) {
        if let Some(number) = unit.merged.revision.or(unit.merged.version)
            && !unit.is_core()
            && added.file == unit.merged.span.file
            && settled.insert(&unit.scope)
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
