//! The options of `diff` for moving a project's pin: `--uses` and `--emit-overlay`.

use std::path::{Path, PathBuf};

use super::{Console, Format, Outcome};
use crate::base::error::{Result, bail};
use crate::base::source::Sources;
use crate::base::text::{count, join, printable};
use crate::diagnostic::catalogue::AVAILABILITY_NARROWED;
use crate::diagnostic::{Finding, Level, has_errors, report};
use crate::diff::{self, Change, markdown};
use crate::disk::{self, Transaction, project};
use crate::model::manifest::WaiverIndex;
use crate::model::registry::Registry;
use crate::pin::restore::restore;
use crate::pin::uses::{self, Touch};

const MOST_NAMED: usize = 10;

pub struct Uses<'a> {
    pub paths: &'a [PathBuf],
    pub deny: Option<Level>,
    pub format: Format,
}

/// Reports the changes that touch the project, on its own lines.
pub fn report_uses(
    args: &Uses,
    sides: [&Registry; 2],
    changes: &[Change],
    mut sources: Sources,
    console: &mut Console,
) -> Result<Outcome> {
    let files = project::source_files(args.paths)?;
    let survey = uses::survey(sides, changes, &files, &mut sources)?;

    // A waiver says that a break is meant, which does not make the project's lines compile.
    let waivers = WaiverIndex::new(&sides[1].manifest.waivers);
    let is_waived = |touch: &Touch| {
        !touch.breaks_the_build && !waivers.covering(&touch.finding, &sources).is_empty()
    };
    let (waived, touches): (Vec<_>, Vec<_>) = survey.touches.into_iter().partition(is_waived);
    let findings = touches.into_iter().map(|touch| touch.finding);
    // What enables an entry is a matter of whole modules, and no line is wrong for naming it.
    let (narrowed, mut findings): (Vec<_>, Vec<_>) =
        findings.partition(|finding| finding.rule == &AVAILABILITY_NARROWED);
    let least_shown = args.deny.unwrap_or(Level::Source).max(Level::Source);
    findings.retain(|finding| finding.rule.level <= Some(least_shown));
    diff::grade(&mut findings, args.deny);

    let (outcome, mut summary) = (
        Outcome::faulty_if(has_errors(&findings)),
        summary(&findings),
    );
    summary += &format!(
        "; read {}",
        count(files.len() - survey.copies, "source file")
    );
    if survey.copies > 0 {
        summary += &format!(
            ", and passed over {}",
            count(survey.copies, "generated file")
        );
    }
    if !waived.is_empty() {
        summary += &format!("; {} waived", waived.len());
    }
    print(findings, &sources, args.format, console);
    note_narrowed(&narrowed, console);
    console.say(summary);
    Ok(outcome)
}

fn summary(findings: &[Finding]) -> String {
    let places = findings
        .iter()
        .map(|finding| 1 + finding.detail.related.len());
    match places.sum() {
        0 => "no change touches a line of the source".to_owned(),
        places => format!(
            "{} in {}",
            report::summary(findings),
            count(places, "place")
        ),
    }
}

fn print(findings: Vec<Finding>, sources: &Sources, format: Format, console: &mut Console) {
    match format {
        Format::Markdown => {
            let findings = uses::with_places_in_message(findings, sources);
            let items: Vec<_> = findings.iter().map(|finding| (finding, None)).collect();
            console.print(&markdown::release_notes(&items, &Default::default()));
        }
        Format::Github => console.findings(sources, &uses::one_for_each_place(findings), format),
        _ => console.findings(sources, &findings, format),
    }
}

fn note_narrowed(findings: &[Finding], console: &mut Console) {
    let entries = findings
        .iter()
        .filter_map(|finding| finding.detail.entry.as_ref());
    let entries: std::collections::BTreeSet<_> = entries.collect();
    if !entries.is_empty() {
        let mut names = join(entries.iter().take(MOST_NAMED), ", ");
        if entries.len() > MOST_NAMED {
            names += &format!(" and {} more", entries.len() - MOST_NAMED);
        }
        console.say(format_args!(
            "note: the source names what is now less available: {names}; `diff` without --uses says how"
        ));
    }
}

/// Writes the overlay, and lists what it restores and what it cannot.
pub fn emit_overlay(
    folder: &Path,
    [old, new]: [&Registry; 2],
    changes: &[Change],
    console: &mut Console,
) -> Result<()> {
    let restoration = restore(old, new, changes);
    let files = restoration.files.iter();
    let mut files: Vec<(PathBuf, &[u8])> = files
        .map(|(name, text)| (folder.join(name), text.as_bytes()))
        .collect();
    files.retain(|(path, bytes)| !disk::holds(path, bytes));
    if let Some((path, _)) = files.iter().find(|(path, _)| disk::exists(path)) {
        bail!(
            "{} is in the way, and may hold your edits; delete it, or name another folder",
            path.display()
        );
    }
    let files: Vec<_> = files
        .iter()
        .map(|(path, bytes)| (path.as_path(), *bytes))
        .collect();
    let mut transaction = Transaction::begin(folder, true)?;
    transaction.stage(&files)?;
    transaction.commit()?;

    for description in &restoration.restored {
        console.say(format_args!(
            "alias, for review: {}",
            printable(description)
        ));
    }
    for description in &restoration.withheld {
        console.say(format_args!("not restorable: {}", printable(description)));
    }
    console.say(format_args!(
        "{}: {} restored, {} not restorable",
        folder.display(),
        count(restoration.restored.len(), "name"),
        restoration.withheld.len()
    ));
    Ok(())
}
