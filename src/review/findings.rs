//! The findings of `check` that a change brings.

use crate::base::source::Sources;
use crate::check::{OldFindings, Verdict};
use crate::diagnostic::Finding;

/// Every error, and each other finding that the base lacks. A new warning fails.
pub fn brought(old: Option<&Verdict>, new: &Verdict, sources: &Sources) -> Vec<Finding> {
    let (mut findings, others): (Vec<Finding>, Vec<Finding>) =
        new.findings().iter().cloned().partition(Finding::is_error);
    let mut known = OldFindings::new(old.map_or(&[], Verdict::findings), sources, new.registry());
    // If the change adds a fault to `faults_at_adoption`, that new line must be accepted, and the
    // fault itself is excused.
    let [old_record, new_record] = [old, Some(new)]
        .map(|side| side.and_then(|it| it.registry().manifest.faults_at_adoption.as_deref()));
    let is_excused = |finding: &Finding| {
        let is_in = |record: Option<_>| {
            !finding
                .waived_by(record.unwrap_or_default(), sources)
                .is_empty()
        };
        // One more instance in an entry that has the fault already comes with an edit of that entry.
        let is_alike =
            |it: &Finding| (it.rule, &it.detail.entry) == (finding.rule, &finding.detail.entry);
        old.is_none_or(|old| old.findings().iter().any(is_alike))
            || (is_in(new_record) && !is_in(old_record))
    };
    for finding in others.iter().filter(|it| known.is_new(it, sources)) {
        match finding.detail.is_known {
            true if is_excused(finding) => {}
            true => findings.push(finding.brought_back().failing()),
            false => findings.push(finding.clone().failing()),
        }
    }
    findings.sort_by_key(|finding| finding.span);
    findings
}
