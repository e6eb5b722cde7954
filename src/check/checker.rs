//! Collects findings phase by phase, and applies the waivers.

use foldhash::HashSet;

use crate::base::source::{FileId, Span};
use crate::diagnostic::catalogue::ORDER;
use crate::diagnostic::{Finding, Fix, Outputs, Severity};
use crate::model::grammar::Unread;
use crate::model::input::Origin;
use crate::model::registry::{List, ReadFaults, Registry, Unit};

pub struct Checker<'r> {
    pub registry: &'r Registry,
    pub faults: &'r ReadFaults,
    pub earlier: Earlier,
    /// Errors that allow sound outputs become warnings.
    is_lenient: bool,
    findings: Vec<Finding>,
    /// How many of the findings are of finished phases.
    settled: usize,
    /// Each key or value gets one error: the first.
    blamed: HashSet<Span>,
    /// The spans of the waivers and known faults that have matched a finding.
    pub used_waivers: HashSet<Span>,
}

/// The errors of the finished phases. A rule sees no others.
#[derive(Default)]
pub struct Earlier {
    spans: HashSet<Span>,
    faulty_files: HashSet<FileId>,
}

impl Earlier {
    pub fn blames(&self, span: Span) -> bool {
        self.spans.contains(&span)
    }

    /// Whether the file has an error that bears on its meaning. A wrong order does not.
    pub fn distrusts(&self, file: FileId) -> bool {
        self.faulty_files.contains(&file)
    }

    pub fn has_errors(&self) -> bool {
        !self.spans.is_empty()
    }
}

impl<'r> Checker<'r> {
    pub fn new(registry: &'r Registry, faults: &'r ReadFaults, is_lenient: bool) -> Self {
        Self {
            registry,
            faults,
            is_lenient,
            earlier: Earlier::default(),
            findings: Vec::new(),
            settled: 0,
            blamed: HashSet::default(),
            used_waivers: HashSet::default(),
        }
    }

    pub fn unread(&self, unit: &Unit) -> &'r Unread {
        &self.faults.grammars[&unit.scope]
    }

    /// Returns the finding as it is kept, unless it is waived or its place has an error already.
    pub fn report(&mut self, mut finding: Finding) -> Option<&mut Finding> {
        let (sources, manifest) = (&self.registry.sources, &self.registry.manifest);
        let waivers = finding.waived_by(&manifest.waivers, sources);
        self.used_waivers.extend(waivers.iter().map(|it| it.span));
        if let Some(waiver) = waivers.first() {
            if finding.rule.is_waivable && finding.outputs != Outputs::Wrong {
                return None;
            }
            let why = "no waiver lifts this, as the outputs would be wrong";
            finding = finding.related(waiver.span, why);
            finding.detail.is_waived_in_vain = true;
        }
        if finding.outputs == Outputs::Sound
            && let Some(fault) = finding.waived_by(&manifest.known_faults, sources).first()
        {
            self.used_waivers.insert(fault.span);
            if self.faults.has_unread_manifest {
                // The manifest that could not be read most likely has a waiver for this fault.
                return None;
            } else if self.registry.input.origin == Origin::Khronos || !finding.is_error() {
                let help = format!("a known fault in Khronos' releases: {}", fault.reason);
                finding = finding.help(help).severity(Severity::Warning);
                // `--fix` mends a known fault only in an adopted tree, and never in a frozen edition.
                let entry = finding.detail.entry.as_ref();
                if !self.registry.input.is_adopted
                    || entry.is_some_and(|it| it.scope.frozen_edition.is_some())
                {
                    finding.detail.fix = Fix::default();
                }
                finding.detail.is_known = true;
            }
        }
        if self.is_lenient && finding.outputs == Outputs::Sound && finding.is_error() {
            finding.severity = Severity::Warning;
        }
        if finding.is_error() && !self.blamed.insert(finding.span) {
            return None;
        }
        self.findings.push(finding);
        self.findings.last_mut()
    }

    pub fn report_all(&mut self, findings: impl IntoIterator<Item = Finding>) {
        for finding in findings {
            self.report(finding);
        }
    }

    /// Reports findings about one entry. See `Finding::about`.
    pub fn report_about(&mut self, list: List, name: &str, all: impl IntoIterator<Item = Finding>) {
        self.report_all(all.into_iter().map(|finding| finding.about(list, name)));
    }

    /// Lets the next phase see the errors of this one.
    pub fn end_phase(&mut self) {
        let new = &self.findings[self.settled..];
        for error in new.iter().filter(|finding| finding.is_error()) {
            self.earlier.spans.insert(error.span);
            if error.rule != &ORDER {
                self.earlier.faulty_files.insert(error.span.file);
            }
        }
        self.settled = self.findings.len();
    }

    pub fn into_findings(mut self) -> Vec<Finding> {
        self.findings.sort_by_key(|finding| finding.span);
        self.findings
    }
}
