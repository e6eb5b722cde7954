//! What a review has found.

use foldhash::HashMap;

use crate::base::source::Span;
use crate::base::text::count;
use crate::diagnostic::{Finding, Severity};
use crate::diff::gate::Judged;
use crate::model::manifest::Waiver;

#[derive(Default)]
pub struct Review {
    /// Of the rules, the outputs and the specifications.
    pub findings: Vec<Finding>,
    /// The differences from the base, and the conventions that they break.
    pub changes: Vec<Judged>,
    /// The extension or set of a change, by its place.
    pub origins: HashMap<Span, String>,
    /// Each goes on from "not compared:".
    pub not_compared: Vec<String>,
}

impl Review {
    /// All that no waiver accepts, errors first.
    pub fn open(&self) -> Vec<&Finding> {
        let changes = self.changes.iter().filter(|it| it.reason.is_none());
        let mut open = Vec::from_iter(self.findings.iter().chain(changes.map(|it| &it.finding)));
        open.sort_by_key(|finding| finding.severity);
        open
    }

    pub fn accepted(&self) -> impl Iterator<Item = (&Finding, &str)> {
        let changes = self.changes.iter();
        changes.filter_map(|it| Some((&it.finding, it.reason.as_deref()?)))
    }

    pub fn errors(&self) -> usize {
        self.open().iter().filter(|it| it.is_error()).count()
    }

    /// The breaks and the breaches of conventions.
    fn is_acceptable(change: &Judged) -> bool {
        change.reason.is_none()
            && change.finding.severity == Severity::Error
            && change.finding.detail.entry.is_some()
    }

    pub fn has_acceptable(&self) -> bool {
        self.changes.iter().any(Self::is_acceptable)
    }

    /// Takes each break and breach as intended, and returns the waivers that say so.
    pub fn accept(&mut self, reason: &str) -> Vec<Waiver> {
        let (mut waivers, mut seen) = (Vec::new(), foldhash::HashSet::default());
        for change in self.changes.iter_mut().filter(|it| Self::is_acceptable(it)) {
            change.reason = Some(reason.to_owned());
            let waiver = Waiver::of(&change.finding, reason);
            waivers.extend(waiver.filter(|it| seen.insert((it.rule.clone(), it.entry.clone()))));
        }
        waivers
    }

    /// As in `fails: 2 things must change`.
    pub fn verdict(&self) -> String {
        let mut line = match self.errors() {
            0 => "passes".to_owned(),
            errors => format!("fails: {} must change", count(errors, "thing")),
        };
        let accepted = self.accepted().count();
        if accepted > 0 {
            line += &format!("; {accepted} accepted as intended");
        }
        line
    }

    pub fn closing_line(&self) -> String {
        match self.not_compared.join("; ").as_str() {
            "" => "not compared: nothing".to_owned(),
            things => format!("not compared: {things}"),
        }
    }
}
