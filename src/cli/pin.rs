//! The options of `diff` for moving a project's pin: `--uses` and `--emit-overlay`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::{Console, Format, Outcome, faulty_if};
use crate::base::error::{Result, bail};
use crate::base::paths::Slashed;
use crate::base::source::Sources;
use crate::base::text::{count, join, some_of};
use crate::diagnostic::catalogue::AVAILABILITY_NARROWED;
use crate::diagnostic::{Finding, Level, Severity, has_errors, report};
use crate::diff::{Change, release_notes};
use crate::disk::project::{self, PassedOver};
use crate::disk::{self, Transaction};
use crate::model::registry::Registry;
use crate::pin::places::{message_with_places, one_for_each_place, places};
use crate::pin::restore::restore;
use crate::pin::search::Coverage;
use crate::pin::uses::{self, Grouping, Impact, LineFinding};

const MOST_NAMED: usize = 10;

/// What fails `diff`.
#[derive(Clone, Copy, PartialEq)]
pub enum Deny {
    /// A change of this level or a worse one. With `None`, nothing fails.
    From(Option<Level>),
    /// A line that will not compile.
    Compile,
}

impl Deny {
    pub fn level(self) -> Option<Level> {
        match self {
            Self::From(level) => level,
            Self::Compile => None,
        }
    }

    fn fails(self, line: &LineFinding) -> bool {
        match (self, line.impact) {
            (Self::Compile, impact) => impact == Impact::StopsCompiling,
            (_, Impact::MayStopCompiling | Impact::MayChangeMeaning) => false,
            (Self::From(level), _) => Some(line.level()) <= level,
        }
    }
}

pub struct Uses<'a> {
    pub paths: &'a [PathBuf],
    pub deny: Deny,
    pub format: Format,
    pub lists_passed_over: bool,
}

/// Reports the changes that touch the project, on its own lines.
pub fn report_uses(
    args: &Uses,
    sides: [&Registry; 2],
    changes: &[Change],
    mut sources: Sources,
    console: &mut Console,
) -> Outcome {
    let grouping = match args.format {
        Format::Json | Format::Github => Grouping::ByEdit,
        _ => Grouping::ByChange,
    };
    let listing = project::list(args.paths)?;
    let least = Level::Source.max(args.deny.level().unwrap_or(Level::Source));
    let (lines, coverage) = uses::survey(sides, changes, listing, (least, grouping), &mut sources)?;
    let (waived, lines): (Vec<_>, Vec<_>) = lines.into_iter().partition(|it| it.is_waived);
    // Availability concerns whole modules, so no single line is wrong for naming such an entry.
    let is_narrowing = |line: &LineFinding| line.finding.rule == &AVAILABILITY_NARROWED;
    let (narrowed, mut lines): (Vec<_>, Vec<_>) = lines.into_iter().partition(is_narrowing);
    for line in &mut lines {
        line.finding.severity = match args.deny.fails(line) {
            true => Severity::Error,
            false => Severity::Warning,
        };
    }

    let findings = Vec::from_iter(lines.iter().map(|line| line.finding.clone()));
    let outcome = faulty_if(has_errors(&findings));
    let mut summary = summary(&findings);
    match args.format {
        Format::Markdown => console.print(&in_markdown(&lines, &sources)),
        format => print_places(&findings, &sources, format, console),
    }
    note_narrowed(&narrowed, console);
    note_frozen(changes, console);
    if !waived.is_empty() {
        summary += &format!("; {} waived", waived.len());
    }
    close(&summary, &coverage, args.lists_passed_over, console);
    outcome
}

/// Ends the report with the summary, and how many files were read and passed over. With `lists`, it
/// first names each file that was passed over.
pub fn close(summary: &str, coverage: &Coverage, lists: bool, console: &mut Console) {
    let mut tallies = BTreeMap::new();
    for PassedOver { name, reason } in &coverage.passed_over {
        *tallies.entry(*reason).or_insert(0) += 1;
        if lists {
            console.say(format_args!("passed over {name}: {}", reason.words()));
        }
    }
    let unread = coverage.unread_includes.iter();
    let unread = unread.map(|(path, includer)| format!("{path} (in {includer})"));
    if !coverage.unread_includes.is_empty() {
        let names = some_of(unread, if lists { usize::MAX } else { MOST_NAMED });
        console.say(format_args!(
            "note: not read, as they are included from outside the paths or by a macro: {names}"
        ));
    }
    let mut words = format!("read {}", count(coverage.files_read, "source file"));
    if !tallies.is_empty() {
        let tallies = tallies.iter();
        let tallies = tallies.map(|(reason, number)| format!("{number} {}", reason.words()));
        let total = count(coverage.passed_over.len(), "file");
        let hint = join((!lists).then_some("; --passed-over lists them"), "");
        words += &format!(", and passed over {total} ({}{hint})", join(tallies, ", "));
    }
    console.say(format_args!(
        "{summary}; {words}; only a build can show that all is well"
    ));
}

fn summary(findings: &[Finding]) -> String {
    let spans = findings.iter().flat_map(places).map(|(span, _)| span);
    match BTreeSet::from_iter(spans).len() {
        0 => "no change touches a line that was read".to_owned(),
        all => format!("{} in {}", report::summary(findings), count(all, "place")),
    }
}

/// Prints findings whose related places are each as much at fault as their own.
pub fn print_places(
    findings: &[Finding],
    sources: &Sources,
    format: Format,
    console: &mut Console,
) {
    let copies = findings.iter().flat_map(one_for_each_place);
    match format {
        Format::Github => console.findings(sources, &Vec::from_iter(copies), format),
        _ => console.findings(sources, findings, format),
    }
}

/// Release notes for each impact, under a title that says which.
fn in_markdown(lines: &[LineFinding], sources: &Sources) -> String {
    if lines.is_empty() {
        return release_notes::page(&[], &Default::default());
    }
    let groups = lines.chunk_by(|a, b| a.impact == b.impact);
    let parts = groups.map(|lines| {
        let which = match lines[0].impact {
            Impact::StopsCompiling => "stop lines from compiling",
            Impact::MayStopCompiling => "may stop lines from compiling",
            Impact::ChangesMeaning => "touch lines which still compile",
            Impact::MayChangeMeaning => "may touch lines which still compile",
            Impact::MayStopGenerators => "may stop the build's own generators",
            Impact::ChangesTheJson => "reach the build's own generators",
        };
        let findings = Vec::from_iter(lines.iter().map(|line| Finding {
            message: message_with_places(&line.finding, sources),
            ..line.finding.clone()
        }));
        let items = Vec::from_iter(findings.iter().map(|finding| (finding, None)));
        let sections = release_notes::sections(&items, &Default::default());
        format!("## SPIR-V registry changes that {which}\n{sections}")
    });
    join(parts, "\n")
}

fn note_frozen(changes: &[Change], console: &mut Console) {
    let is_break = |change: &&Change| change.rule().level <= Some(Level::Source);
    let mut entries = changes
        .iter()
        .filter(is_break)
        .filter_map(|it| it.finding().detail.entry);
    if entries.any(|entry| entry.scope.frozen_edition.is_some()) {
        console.say(
            "note: the frozen grammars break too, and their names were not looked for; `diff` without --uses lists those changes",
        );
    }
}

fn note_narrowed(lines: &[LineFinding], console: &mut Console) {
    let is_resolved = |line: &&LineFinding| line.impact == Impact::ChangesMeaning;
    let resolved = lines.iter().filter(is_resolved);
    let entries = BTreeSet::from_iter(resolved.filter_map(|it| it.finding.detail.entry.as_ref()));
    if !entries.is_empty() {
        let names = some_of(entries, MOST_NAMED);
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
    let mut files = Vec::from_iter(files.map(|(name, text)| (folder.join(name), text)));
    files.retain(|(path, text)| !disk::holds(path, text));
    if let Some((path, _)) = files.iter().find(|(path, _)| disk::exists(path)) {
        let path = path.slashed();
        bail!("{path} is in the way, and may hold your edits; delete it, or name another folder");
    }

    let mut transaction = Transaction::begin(folder, true)?;
    for (path, text) in files {
        transaction.stage(&path, text)?;
    }
    transaction.commit()?;

    for description in &restoration.restored {
        console.say(format_args!("alias, for review: {description}"));
    }
    for description in &restoration.not_restorable {
        console.say(format_args!("not restorable: {description}"));
    }
    let restored = count(restoration.restored.len(), "name");
    let (folder, others) = (folder.slashed(), restoration.not_restorable.len());
    console.say(format!(
        "{folder}: {restored} restored, {others} not restorable"
    ));
    Ok(())
}
