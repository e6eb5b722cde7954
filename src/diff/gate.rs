//! Which changes fail, and which are intended.

use super::{Change, conventions, findings, grade};
use crate::base::source::Sources;
use crate::diagnostic::{Finding, Level, Severity};
use crate::model::manifest::Waiver;
use crate::model::registry::Registry;

pub struct Judged {
    pub finding: Finding,
    /// Why it is intended, if a waiver accepts it.
    pub reason: Option<String>,
}

/// The waivers of both sides. A waiver accepts only the change that it comes with: once the old
/// side has it too, it is spent.
pub struct Intentions<'a> {
    pub old: &'a [Waiver],
    pub new: &'a [Waiver],
}

impl<'a> Intentions<'a> {
    pub fn new(old: &'a Registry, new: &'a Registry) -> Self {
        let [old, new] = [old, new].map(|side| side.manifest.waivers.as_slice());
        Self { old, new }
    }

    /// How many more waivers with a fingerprint the new side has for the entry than the old.
    fn new_acceptances(&self, entry: &str) -> usize {
        let is_one = |waiver: &&Waiver| waiver.entry == entry && waiver.fingerprint.is_some();
        let [old, new] = [self.old, self.new].map(|side| side.iter().filter(is_one).count());
        new.saturating_sub(old)
    }

    /// For `review`: an unspent waiver that has the fingerprint of this very change.
    pub fn accepting_exactly(&self, change: &Finding, sources: &Sources) -> Option<&'a Waiver> {
        let fingerprint = Some(change.fingerprint());
        let [spent, all] = [self.old, self.new].map(|waivers| {
            let mut waivers = change.waived_by(waivers, sources);
            waivers.retain(|waiver| waiver.fingerprint == fingerprint);
            // A git merge may duplicate a waiver within one file. That is still one acceptance.
            waivers.dedup_by_key(|waiver| waiver.span.file);
            waivers
        });
        unspent(&spent, all).pop()
    }

    /// For `diff`, whose sides may be many commits apart. If an entry has changed several times,
    /// no fingerprint fits the sum of its changes, so their waivers accept it together.
    pub fn accepting(&self, change: &Finding, sources: &Sources) -> Vec<&'a Waiver> {
        let [spent, all] = [self.old, self.new].map(|side| change.waived_by(side, sources));
        let mut waivers = unspent(&spent, all);
        waivers.retain(|waiver| {
            let fits = |fingerprint: &String| *fingerprint == change.fingerprint();
            waiver.fingerprint.as_ref().is_none_or(fits) || self.new_acceptances(&waiver.entry) > 1
        });
        waivers
    }

    /// Gives the finding the reasons of the `accepting` waivers. If there are none, an error says
    /// why a waiver that names it does not count.
    pub fn judge(&self, mut finding: Finding, accepting: &[&Waiver], sources: &Sources) -> Judged {
        let mut reasons = Vec::from_iter(accepting.iter().map(|waiver| waiver.reason.as_str()));
        reasons.dedup();
        let [spent, all] = [self.old, self.new].map(|side| finding.waived_by(side, sources));
        if let Some(waiver) = all
            .last()
            .filter(|_| reasons.is_empty() && finding.is_error())
        {
            let why = match all.len() > spent.len() {
                true => "this waiver does not have the fingerprint of this change",
                false => "this waiver is spent, as the old side has it too",
            };
            finding = finding.related(waiver.span, why);
        }
        let reason = (!reasons.is_empty()).then(|| reasons.join("; "));
        Judged { finding, reason }
    }
}

/// `all` without as many waivers as are `spent`. They are counted rather than matched, so that a
/// spent waiver with a new reason is still spent.
fn unspent<'a>(spent: &[&Waiver], mut all: Vec<&'a Waiver>) -> Vec<&'a Waiver> {
    let is_spent = |waiver: &Waiver| spent.iter().any(|old| old.says_the_same_as(waiver));
    all.sort_by_key(|waiver| (!is_spent(waiver), waiver.span));
    all.split_off(spent.len().min(all.len()))
}

/// The conventions that the changes break. They are errors if `is_strict`.
pub fn breaches(changes: &[Change], new: &Registry, is_strict: bool) -> Vec<Finding> {
    let mut breaches = conventions::review(changes, new);
    for breach in &mut breaches {
        if is_strict && breach.rule.is_convention() {
            breach.severity = Severity::Error;
        }
    }
    breaches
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
    let mut findings = [findings(changes), breaches(changes, new, is_strict)].concat();
    grade(&mut findings, deny);
    let intentions = Intentions::new(old, new);
    let judge = |finding| {
        let accepting = intentions.accepting(&finding, sources);
        intentions.judge(finding, &accepting, sources)
    };
    findings.into_iter().map(judge).collect()
}
