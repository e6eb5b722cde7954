//! The disagreements with the specifications that a change brings, or stands next to.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Review, Side};
use crate::base::error::Result;
use crate::base::source::Sources;
use crate::base::text::some_of;
use crate::check::OldFindings;
use crate::diagnostic::catalogue::{SPEC_OPERAND_NAME, SPEC_PROVISIONAL, SPEC_UNREAD};
use crate::diagnostic::{EntryPath, Finding, Severity};
use crate::specs;

const MOST_NAMED: usize = 8;

/// Returns the new disagreements that a waiver hides. No waiver was written with them in view,
/// unless it has their fingerprint, so they must be accepted.
pub fn compare(
    review: &mut Review,
    [old, new]: [Side; 2],
    touched: &BTreeSet<EntryPath>,
    path: &Path,
    sources: &mut Sources,
) -> Result<Vec<Finding>> {
    let mut specifications = specs::load(path, sources)?;
    let report = specs::compare(new.verdict, &specifications, sources);
    // Whatever an edited specification disagrees with comes with the change.
    let count = specifications.len();
    specifications.retain(|it| {
        it.files()
            .all(|file| !old.location.differs_from(&sources[file]))
    });
    review.has_differences |= specifications.len() < count;
    let before = specs::compare(old.verdict, &specifications, sources);
    let mut known = OldFindings::new(&before.findings, sources, new.registry());

    let is_touched = |finding: &Finding| finding.entries().any(|entry| touched.contains(entry));
    // These two are notes because of the published entries. A new entry must follow them.
    let is_for_new_entries =
        |it: &Finding| [&SPEC_OPERAND_NAME, &SPEC_PROVISIONAL].contains(&it.rule);
    let as_error = |finding: Finding| finding.severity(Severity::Error);
    // A place that could not be read may define an entry which the change has left out.
    let unread = report.coverage.partly_unread(touched);
    let is_beside_change = |it: &Finding| {
        it.rule == &SPEC_UNREAD
            && it
                .entries()
                .any(|name| unread.contains(&&*name.to_string()))
    };
    for finding in &report.findings {
        if is_for_new_entries(finding) {
            let parts = finding.parts().iter();
            let brought = parts.filter(|it| is_touched(it) && known.is_new(it, sources));
            review.findings.extend(brought.cloned().map(as_error));
        } else if known.is_new(finding, sources) || is_beside_change(finding) {
            review.findings.push(finding.clone().failing());
        } else if is_touched(finding) {
            review.findings.push(finding.clone());
        }
    }
    if !unread.is_empty() {
        let names = some_of(&unread, MOST_NAMED);
        review.leaves_out(format!("the places that could not be read in {names}"));
    }

    let mut lacking = Vec::new();
    for entry in touched {
        let compared = report.coverage.of(entry);
        let fields = [
            ("number", compared.number),
            ("operands", compared.operands),
            ("capabilities", compared.capabilities),
        ];
        let fields = Vec::from_iter(
            fields
                .into_iter()
                .filter(|(_, is_compared)| !is_compared)
                .map(|(name, _)| name),
        );
        match fields.len() {
            0 => {}
            3 => lacking.push(entry.to_string()),
            _ => lacking.push(format!("the {} of {entry}", fields.join(" and "))),
        }
    }
    if !lacking.is_empty() {
        review.leaves_out(format!(
            "with a specification, {}",
            some_of(lacking, MOST_NAMED)
        ));
    }
    let mut known = OldFindings::new(
        &[before.findings, before.waived].concat(),
        sources,
        new.registry(),
    );
    let fails =
        |it: &Finding| it.severity != Severity::Note || (is_for_new_entries(it) && is_touched(it));
    let hidden = report.waived.into_iter().filter(fails);
    let hidden = hidden.filter(|it| known.is_new(it, sources));
    Ok(hidden.map(as_error).collect())
}
