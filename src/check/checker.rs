//! Collects findings phase by phase, and applies the waivers.

use foldhash::HashSet;

use crate::base::source::{FileId, Span};
use crate::diagnostic::catalogue::ORDER;
use crate::diagnostic::{Finding, Fix, Harm, Severity};
use crate::model::grammar::Damage;
use crate::model::input::Origin;
use crate::model::manifest::WaiverIndex;
use crate::model::registry::{Losses, Registry, Unit};

pub struct Checker<'r> {
    pub registry: &'r Registry,
    pub losses: &'r Losses,
    pub earlier: Earlier,
    /// Errors that allow sound outputs become warnings.
    is_lenient: bool,
    findings: Vec<Finding>,
    /// How many of the findings are of finished phases.
    settled: usize,
    /// Each key or value gets one error: the first.
    blamed: HashSet<Span>,
    waivers: WaiverIndex<'r>,
    known_faults: WaiverIndex<'r>,
    /// Where the waivers and known faults stand that have matched a finding.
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

    /// Whether the file has an error that bears on its meaning, as its order does not.
    pub fn distrusts(&self, file: FileId) -> bool {
        self.faulty_files.contains(&file)
    }

    pub fn has_errors(&self) -> bool {
        !self.spans.is_empty()
    }
}

impl<'r> Checker<'r> {
    pub fn new(registry: &'r Registry, losses: &'r Losses, is_lenient: bool) -> Self {
        Self {
            registry,
            losses,
            is_lenient,
            earlier: Earlier::default(),
            findings: Vec::new(),
            settled: 0,
            blamed: HashSet::default(),
            waivers: WaiverIndex::new(&registry.manifest.waivers),
            known_faults: WaiverIndex::new(&registry.manifest.known_faults),
            used_waivers: HashSet::default(),
        }
    }

    pub fn damage(&self, unit: &Unit) -> &'r Damage {
        &self.losses.grammars[&unit.scope]
    }

    /// Returns the finding as it is kept, unless it is waived or its place has an error already.
    pub fn report(&mut self, mut finding: Finding) -> Option<&mut Finding> {
        let sources = &self.registry.sources;
        let waivers = self.waivers.covering(&finding, sources);
        self.used_waivers
            .extend(waivers.iter().map(|waiver| waiver.span));
        if let Some(waiver) = waivers.first() {
            if finding.rule.is_waivable && finding.harm != Harm::Fatal {
                return None;
            }
            finding = finding.related(
                waiver.span,
                "no waiver lifts this, as the outputs would be wrong",
            );
            finding.detail.is_waived_in_vain = true;
        }
        if finding.harm == Harm::None
            && let Some(fault) = self.known_faults.covering(&finding, sources).first()
        {
            self.used_waivers.insert(fault.span);
            if self.losses.has_lost_manifest {
                // The unreadable manifest most likely waives it.
                return None;
            } else if self.registry.input.origin == Origin::Khronos || !finding.is_error() {
                finding = finding.help(format!(
                    "a known fault in Khronos' releases: {}",
                    fault.reason
                ));
                finding.severity = Severity::Warning;
                // Only an owner can mend it, and a frozen edition stays as it was published.
                let entry = finding.detail.entry.as_ref();
                if !self.registry.input.is_adopted
                    || entry.is_some_and(|it| it.scope.frozen_edition.is_some())
                {
                    finding.detail.fix = Fix::default();
                }
                finding.detail.is_known = true;
            }
        }
        if self.is_lenient && finding.harm == Harm::None && finding.is_error() {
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

    /// Lets the next phase see the errors of this one.
    pub fn end_phase(&mut self) {
        for error in self.findings[self.settled..]
            .iter()
            .filter(|finding| finding.is_error())
        {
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
