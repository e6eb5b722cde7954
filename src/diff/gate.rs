//! Which changes fail, and which are intended.

use super::{Change, conventions, findings, grade};
use crate::base::source::Sources;
use crate::diagnostic::{Finding, Level, Severity};
use crate::model::manifest::{Waiver, WaiverIndex};
use crate::model::registry::Registry;

pub struct Judged {
    pub finding: Finding,
    /// Why it is intended, if a waiver accepts it.
    pub reason: Option<String>,
}

/// A waiver accepts one change: that which comes with it. Once the old side has it too, it is spent.
pub struct Intentions<'a> {
    old: WaiverIndex<'a>,
    new: WaiverIndex<'a>,
}

impl<'a> Intentions<'a> {
    pub fn new(old: &'a Registry, new: &'a Registry) -> Self {
        Self {
            old: WaiverIndex::new(&old.manifest.waivers),
            new: WaiverIndex::new(&new.manifest.waivers),
        }
    }

    /// There are several if the sides are many commits apart. They are counted, so that to reword
    /// a spent one does not renew it.
    pub fn accepting(&self, change: &Finding, sources: &Sources) -> Vec<&'a Waiver> {
        let spent = self.old.covering(change, sources);
        let mut waivers = self.new.covering(change, sources);
        waivers.sort_by_key(|waiver| {
            (
                !spent.iter().any(|old| old.says_the_same_as(waiver)),
                waiver.span,
            )
        });
        waivers.split_off(spent.len().min(waivers.len()))
    }

    fn judge(&self, mut finding: Finding, sources: &Sources) -> Judged {
        let accepting = self.accepting(&finding, sources);
        let mut reasons = Vec::from_iter(accepting.iter().map(|waiver| waiver.reason.as_str()));
        reasons.dedup();
        if reasons.is_empty()
            && finding.is_error()
            && let Some(spent) = self.new.covering(&finding, sources).last()
        {
            finding = finding.related(
                spent.span,
                "this waiver is spent, as the old side has it too",
            );
        }
        let reason = (!reasons.is_empty()).then(|| reasons.join("; "));
        Judged { finding, reason }
    }
}

/// The changes, worst first, and then the conventions that they break. Those at `deny` or above
/// are errors, and so are the breaches if `is_strict`.
pub fn judge(
    [old, new]: [&Registry; 2],
    changes: &[Change],
    deny: Option<Level>,
    is_strict: bool,
    sources: &Sources,
) -> Vec<Judged> {
    let mut findings = findings(changes);
    for mut breach in conventions::review(changes, new) {
        if is_strict && breach.rule.is_convention() {
            breach.severity = Severity::Error;
        }
        findings.push(breach);
    }
    grade(&mut findings, deny);
    let intentions = Intentions::new(old, new);
    let judge = |finding| intentions.judge(finding, sources);
    findings.into_iter().map(judge).collect()
}
