//! The findings and the waivers that a change brings.

use foldhash::{HashMap, HashSet};

use crate::base::source::Sources;
use crate::base::text::clip;
use crate::check::{OldFindings, Verdict};
use crate::diagnostic::catalogue::{STALE_WAIVER, WAIVER_ADDED};
use crate::diagnostic::{Finding, Severity};
use crate::diff::gate::{Intentions, Judged};
use crate::model::manifest::Waiver;
use crate::model::registry::Registry;

/// Every error, and each other finding that the base lacks. A new warning fails.
pub fn brought(old: &Verdict, new: &Verdict, sources: &Sources) -> Vec<Finding> {
    let (mut findings, others): (Vec<Finding>, Vec<Finding>) =
        new.findings().iter().cloned().partition(Finding::is_error);
    let mut known = OldFindings::new(old.findings(), sources, new.registry());
    for finding in others.iter().filter(|it| known.is_new(it, sources)) {
        findings.push(failing(match finding.detail.is_known {
            true => finding.brought_back(),
            false => finding.clone(),
        }));
    }
    findings.sort_by_key(|finding| finding.span);
    findings
}

pub fn failing(mut finding: Finding) -> Finding {
    if finding.severity == Severity::Warning {
        finding.severity = Severity::Error;
    }
    finding
}

/// A note for each new waiver that the report would not show otherwise.
pub fn new_waivers(
    [old, new]: [&Registry; 2],
    changes: &[Judged],
    sources: &Sources,
) -> Vec<Finding> {
    let intentions = Intentions::new(old, new);
    let used = changes
        .iter()
        .flat_map(|change| intentions.accepting(&change.finding, sources));
    let used: HashSet<_> = used.map(|waiver| waiver.span).collect();
    let identity = |waiver: &Waiver| {
        (
            waiver.rule.clone(),
            waiver.entry.clone(),
            waiver.text.clone(),
        )
    };
    let mut counts: HashMap<_, isize> = HashMap::default();
    for waiver in &old.manifest.waivers {
        *counts.entry(identity(waiver)).or_default() += 1;
    }
    let mut notes = Vec::new();
    for waiver in new
        .manifest
        .waivers
        .iter()
        .filter(|waiver| !used.contains(&waiver.span))
    {
        let count = counts.entry(identity(waiver)).or_default();
        *count -= 1;
        if *count >= 0 {
            continue;
        }
        let subject = format!(
            "the new waiver of `{}` for {}",
            waiver.rule,
            clip(&waiver.entry)
        );
        notes.push(if waiver.is_for_a_change() {
            let finding = STALE_WAIVER.at(
                waiver.span,
                format!("{subject} matches nothing in this change"),
            );
            Finding {
                severity: Severity::Note,
                ..finding.help("delete it; once merged, it is spent")
            }
        } else {
            WAIVER_ADDED.at(
                waiver.span,
                format!("{subject} says: {}", clip(&waiver.reason)),
            )
        });
    }
    notes
}
