//! Findings as text, for people and for programs.

#[cfg(feature = "cli")]
pub mod github;
#[cfg(feature = "cli")]
pub mod human;
#[cfg(feature = "cli")]
pub mod json;
#[cfg(feature = "cli")]
pub mod markdown;
#[cfg(feature = "cli")]
mod words;

#[cfg(feature = "cli")]
pub use words::{headline, summary};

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
    match findings
        .iter()
        .filter(|finding| finding.detail.is_known)
        .count()
    {
        0 => None,
        number => Some(format!(
            "{} of Khronos' releases, which `spvreg check --known-faults` lists",
            count(number, "known fault")
        )),
    }
}
