//! The lines that every format shares.

use crate::base::limits;
use crate::base::text::{count, join, printable};
use crate::diagnostic::{Finding, Severity};

/// The message, with the level if it is about a change.
pub fn headline(finding: &Finding) -> String {
    printable(&finding.message)
        + &finding
            .rule
            .level
            .map_or(String::new(), |level| format!(" [{}]", level.name()))
}

/// As in `2 errors, 1 warning`. Known faults are counted apart.
pub fn summary(findings: &[Finding]) -> String {
    let others: Vec<&Finding> = findings
        .iter()
        .filter(|finding| !finding.detail.is_known)
        .collect();
    match super::known_faults(findings) {
        Some(known) => format!("{}; {known}", tally(&others)),
        None => tally(&others),
    }
}

fn tally(findings: &[&Finding]) -> String {
    let mut tallies = Vec::new();
    for severity in [Severity::Error, Severity::Warning, Severity::Note] {
        match findings
            .iter()
            .filter(|finding| finding.severity == severity)
            .count()
        {
            0 => {}
            number => tallies.push(count(number, severity.name())),
        }
    }
    let tallies = join(tallies, ", ");
    match findings.len() {
        0 => "no findings".to_owned(),
        1..=limits::FINDINGS_PRINTED => tallies,
        _ => format!(
            "{tallies} (the limit is {} printed)",
            limits::FINDINGS_PRINTED
        ),
    }
}
