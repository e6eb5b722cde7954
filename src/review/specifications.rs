//! The disagreements with the specifications that a change brings, or stands next to.

use std::collections::BTreeSet;
use std::path::Path;

use super::Review;
use super::findings::failing;
use crate::base::error::Result;
use crate::base::source::Sources;
use crate::base::text::some_of;
use crate::check::{OldFindings, Verdict};

use crate::diff::Change;
use crate::disk::Location;
use crate::specs;

const MOST_NAMED: usize = 8;

pub fn compare(
    review: &mut Review,
    base: &Location,
    [old, new]: [&Verdict; 2],
    changes: &[Change],
    path: &Path,
    sources: &mut Sources,
) -> Result<()> {
    let mut specifications = specs::load(path, sources)?;
    let report = specs::compare(new, &specifications, sources);
    // Whatever an edited specification disagrees with comes with the change.
    specifications.retain(|it| it.files().all(|file| !base.differs_from(&sources[file])));
    let before = specs::compare(old, &specifications, sources).findings;

    let mut known = OldFindings::new(&before, sources, new.registry());
    let touched = changes.iter().flat_map(Change::entries);
    let touched = BTreeSet::from_iter(touched.map(|(list, entry)| list.path(&entry.name)));
    for finding in report.findings {
        if known.is_new(&finding, sources) {
            review.findings.push(failing(finding));
        } else if finding.entries().any(|entry| touched.contains(entry)) {
            review.findings.push(finding);
        }
    }

    let mut lacking = Vec::new();
    for entry in &touched {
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
        review.not_compared.push(format!(
            "with a specification, {}",
            some_of(lacking, MOST_NAMED)
        ));
    }
    Ok(())
}
