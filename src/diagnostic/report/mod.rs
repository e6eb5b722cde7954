//! Findings as text, for people and for programs.

#[cfg(feature = "cli")]
pub mod github;
#[cfg(feature = "cli")]
pub mod human;
#[cfg(feature = "cli")]
pub mod json;

use crate::base::limits;
use crate::base::source::{Sources, Span};
use crate::base::text::{count, join, printable};
use crate::diagnostic::{Finding, Severity};

/// `file:line:column`.
pub fn place(sources: &Sources, span: Span) -> String {
    let source = &sources[span.file];
    let (line, column) = source.position(span.start as usize);
    format!("{}:{line}:{column}", printable(&source.name))
}

/// The findings that get printed. Past the limit, errors go first.
pub fn within_limit(findings: &[Finding]) -> Vec<&Finding> {
    let mut shown: Vec<&Finding> = findings.iter().collect();
    if shown.len() > limits::FINDINGS_PRINTED {
        shown.sort_by_key(|finding| finding.severity);
        shown.truncate(limits::FINDINGS_PRINTED);
    }
    shown
}

/// The message, with the level if it is about a change.
pub fn headline(finding: &Finding) -> String {
    printable(&finding.message)
        + &finding
            .rule
            .level
            .map_or(String::new(), |level| format!(" [{}]", level.name()))
}

/// As in `2 errors, 1 warning`.
pub fn summary(findings: &[Finding]) -> String {
    let tally = |severity: Severity| {
        (
            findings
                .iter()
                .filter(|finding| finding.severity == severity)
                .count(),
            severity.name(),
        )
    };
    let tallies = [Severity::Error, Severity::Warning, Severity::Note]
        .map(tally)
        .into_iter()
        .filter(|(number, _)| *number > 0);
    match findings.len() {
        0 => "no findings".to_owned(),
        1..=limits::FINDINGS_PRINTED => {
            join(tallies.map(|(number, noun)| count(number, noun)), ", ")
        }
        _ => format!(
            "{} (the limit is {} printed)",
            join(tallies.map(|(number, noun)| count(number, noun)), ", "),
            limits::FINDINGS_PRINTED
        ),
    }
}
