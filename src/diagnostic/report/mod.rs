//! Findings as text, for people and for programs.

#[cfg(feature = "cli")]
pub mod github;
#[cfg(feature = "cli")]
pub mod human;
#[cfg(feature = "cli")]
pub mod json;
#[cfg(feature = "cli")]
pub mod markdown;

use crate::base::limits;
use crate::base::source::{Sources, Span};
use crate::base::text::{count, printable};
use crate::diagnostic::Finding;

/// `file:line:column`.
pub fn place(sources: &Sources, span: Span) -> String {
    let source = &sources[span.file];
    let (line, column) = source.position(span.start as usize);
    format!("{}:{line}:{column}", printable(&source.name))
}

/// The findings that get printed. Past the limit, errors go first.
pub fn within_limit<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Vec<&'a Finding> {
    let mut shown: Vec<&Finding> = findings.into_iter().collect();
    if shown.len() > limits::FINDINGS_PRINTED {
        shown.sort_by_key(|finding| finding.severity);
        shown.truncate(limits::FINDINGS_PRINTED);
    }
    shown
}

/// The one line that stands for all known faults, if there are any.
pub fn known_faults(findings: &[Finding]) -> Option<String> {
    let number = findings.iter().filter(|it| it.detail.is_known).count();
    let rest = " of Khronos' releases, which `spvreg check --known-faults` lists";
    (number > 0).then(|| count(number, "known fault") + rest)
}

/// The message, with the level if it is about a change.
#[cfg(feature = "cli")]
pub fn headline(finding: &Finding) -> String {
    match finding.rule.level {
        Some(level) => format!("{} [{level}]", printable(&finding.message)),
        None => printable(&finding.message),
    }
}

/// As in `2 errors, 1 warning`. Known faults are counted apart.
#[cfg(feature = "cli")]
pub fn summary(findings: &[Finding]) -> String {
    let mut tallies = std::collections::BTreeMap::new();
    for finding in findings.iter().filter(|it| !it.detail.is_known) {
        *tallies.entry(finding.severity).or_default() += 1;
    }
    let total: usize = tallies.values().sum();
    let tally = |(severity, number): (super::Severity, _)| count(number, &severity.to_string());
    let mut line = crate::base::text::join(tallies.into_iter().map(tally), ", ");
    if total == 0 {
        line += "no findings";
    } else if total > limits::FINDINGS_PRINTED {
        line += &format!(" (the limit is {} printed)", limits::FINDINGS_PRINTED);
    }
    line.extend(known_faults(findings).map(|known| format!("; {known}")));
    line
}
