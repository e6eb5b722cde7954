//! What a review has found.

use std::path::Path;

use foldhash::HashMap;

use crate::base::source::Span;
use crate::base::text::count;
use crate::diagnostic::catalogue::KEPT_BUILD_FILE;
use crate::diagnostic::{Finding, Severity};
use crate::diff::gate::Judged;
use crate::disk::{self, Base};
use crate::model::manifest::Waiver;

#[derive(Default)]
pub struct Review {
    /// The revision that the user named.
    pub base_name: String,
    /// The commit at which the branch left that revision.
    pub base_commit: String,
    /// Whether any input differs from the base, even in its layout.
    pub has_differences: bool,
    /// The findings about the rules, the outputs and the specifications. None can be accepted.
    pub findings: Vec<Finding>,
    /// The differences from the base, and the conventions that they break.
    pub changes: Vec<Judged>,
    /// The extension or set of a change, by its place.
    pub origins: HashMap<Span, String>,
    /// What could not be compared, each in words that go on from "not compared:".
    pub not_compared: Vec<String>,
}

impl Review {
    pub fn new(base: &Base) -> Self {
        Self {
            base_name: base.name.clone(),
            base_commit: base.commit.clone(),
            ..Self::default()
        }
    }

    pub fn leaves_out(&mut self, what: impl Into<String>) {
        self.not_compared.push(what.into());
    }

    pub fn lacks_old_state(&mut self, folder: &Path) {
        let folder = disk::shown(folder);
        self.leaves_out(format!(
            "{folder} with its old state, as it is outside the repository"
        ));
    }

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

    /// Whether `--accept` would record it: an edit, a break, or a breach of a convention.
    fn is_acceptable(change: &Judged) -> bool {
        change.reason.is_none()
            && change.finding.severity == Severity::Error
            && change.finding.detail.entry.is_some()
    }

    pub fn has_acceptable(&self) -> bool {
        self.changes.iter().any(Self::is_acceptable)
    }

    /// Takes each acceptable change as intended, and returns the waivers that say so.
    pub fn accept(&mut self, reason: &str) -> Vec<Waiver> {
        let mut waivers = Vec::new();
        for change in self.changes.iter_mut().filter(|it| Self::is_acceptable(it)) {
            change.reason = Some(reason.to_owned());
            let mut accepted = change.finding.clone();
            // `check` would go on warning of this, so it needs a lasting waiver.
            if accepted.rule == &KEPT_BUILD_FILE
                && let Some(lasting) = Waiver::of(&accepted, reason)
            {
                accepted = super::waivers::added(&lasting, "waiver");
                waivers.push(lasting);
            }
            waivers.extend(Waiver::accepting(&accepted, reason));
        }
        waivers.dedup();
        waivers
    }

    pub fn is_empty(&self) -> bool {
        !self.has_differences && self.errors() == 0
    }

    /// As in `the change fails: 2 things must change`.
    pub fn verdict(&self, subject: &str) -> String {
        let mut line = match self.errors() {
            _ if self.is_empty() => {
                "there is nothing to review: no input differs from the base".to_owned()
            }
            0 => format!("{subject} passes"),
            errors => format!("{subject} fails: {} must change", count(errors, "thing")),
        };
        let accepted = self.accepted().count();
        if accepted > 0 {
            line += &format!("; {accepted} accepted as intended");
        }
        line
    }

    pub fn base_line(&self) -> String {
        let commit = &self.base_commit[..12];
        format!(
            "compared with {commit}, the merge base of {} and HEAD",
            self.base_name
        )
    }

    pub fn closing_line(&self) -> String {
        match self.not_compared.join("; ").as_str() {
            "" => "not compared: nothing".to_owned(),
            things => format!("not compared: {things}"),
        }
    }
}
