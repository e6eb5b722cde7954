//! The disagreements with the specifications that a change brings, or stands next to.

use std::collections::BTreeSet;
use std::path::Path;

use foldhash::{HashMap, HashSet};

use super::Review;
use super::findings::failing;
use crate::base::error::Result;
use crate::base::source::Sources;
use crate::base::text::join;
use crate::check::Verdict;
use crate::diagnostic::{EntryPath, Finding};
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

    let touched = Touched::by(changes);
    let mut known: HashSet<(&str, &EntryPath)> = HashSet::default();
    for finding in &before {
        known.extend(
            finding
                .entries()
                .map(|entry| (finding.rule.name, touched.now(entry))),
        );
    }
    let messages: HashSet<&str> = before.iter().map(|it| it.message.as_str()).collect();
    let groups = before.iter().filter(|it| it.entries().count() > 1);
    let grouped: HashSet<&EntryPath> = groups.flat_map(Finding::entries).collect();
    let is_new = |finding: &Finding| {
        // The words change with a name, and with the list of a finding's entries.
        let may_be_reworded = finding.entries().count() > 1
            || finding
                .entries()
                .any(|it| grouped.contains(it) || touched.renamed.values().any(|new| new == it));
        finding
            .entries()
            .any(|entry| !known.contains(&(finding.rule.name, entry)))
            || !(may_be_reworded || messages.contains(finding.message.as_str()))
    };
    for finding in report.findings {
        if is_new(&finding) {
            review.findings.push(failing(finding));
        } else if finding
            .entries()
            .any(|entry| touched.entries.contains(entry))
        {
            review.findings.push(finding);
        }
    }

    let mut lacking = Vec::new();
    for entry in &touched.entries {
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
        let mut names = join(lacking.iter().take(MOST_NAMED), ", ");
        if lacking.len() > MOST_NAMED {
            names += &format!(" and {} more", lacking.len() - MOST_NAMED);
        }
        review
            .not_compared
            .push(format!("with a specification, {names}"));
    }
    Ok(())
}

/// The entries that a change adds or alters, by their new names.
#[derive(Default)]
struct Touched {
    entries: BTreeSet<EntryPath>,
    /// The new name by the old.
    renamed: HashMap<EntryPath, EntryPath>,
}

impl Touched {
    fn by(changes: &[Change]) -> Self {
        let mut touched = Self::default();
        for change in changes {
            let entries = change.entries().into_iter();
            touched
                .entries
                .extend(entries.map(|(list, entry)| list.path(&entry.name)));
            if let Change::Entry(pair, _) = change {
                let (old, new) = (
                    pair.old_list.path(&pair.old.name),
                    pair.list.path(&pair.new.name),
                );
                touched.renamed.extend((old != new).then_some((old, new)));
            }
        }
        touched
    }

    fn now<'a>(&'a self, old: &'a EntryPath) -> &'a EntryPath {
        self.renamed.get(old).unwrap_or(old)
    }
}
