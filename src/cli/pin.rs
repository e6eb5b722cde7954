//! The options of `diff` for moving a project's pin: `--uses` and `--emit-overlay`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::{Console, Format, Outcome};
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
use crate::pin::restore::restore;
use crate::pin::search::Coverage;
use crate::pin::uses::{self, Grouping, Impact, Touch};

const MOST_NAMED: usize = 10;

/// What fails `diff`.
#[derive(Clone, Copy, PartialEq)]
pub enum Deny {
    /// The least bad level that does, if any.
    From(Option<Level>),
    Compile,
}

impl Deny {
    pub fn level(self) -> Option<Level> {
        match self {
            Self::From(level) => level,
            Self::Compile => None,
        }
    }

    fn fails(self, touch: &Touch) -> bool {
        match (self, touch.impact) {
            (Self::Compile, impact) => impact == Impact::StopsCompiling,
            (_, Impact::MayStopCompiling | Impact::MayChangeMeaning) => false,
            (Self::From(level), _) => Some(touch.level()) <= level,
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
) -> Result<Outcome> {
    let grouping = match args.format {
        Format::Json | Format::Github => Grouping::ByEdit,
        _ => Grouping::ByChange,
    };
    let listing = project::list(args.paths)?;
    let least = Level::Source.max(args.deny.level().unwrap_or(Level::Source));
    let (touches, coverage) =
        uses::survey(sides, changes, listing, (least, grouping), &mut sources)?;
    let (waived, touches): (Vec<_>, Vec<_>) = touches.into_iter().partition(|it| it.is_waived);
    // What enables an entry is a matter of whole modules, and no line is wrong for naming it.
    let is_narrowing = |touch: &Touch| touch.finding.rule == &AVAILABILITY_NARROWED;
    let (narrowed, mut touches): (Vec<_>, Vec<_>) = touches.into_iter().partition(is_narrowing);
    for touch in &mut touches {
        touch.finding.severity = match args.deny.fails(touch) {
            true => Severity::Error,
            false => Severity::Warning,
        };
    }

    let findings = Vec::from_iter(touches.iter().map(|touch| touch.finding.clone()));
    let outcome = Outcome::faulty_if(has_errors(&findings));
    let mut summary = summary(&findings);
    match args.format {
        Format::Markdown => console.print(&in_markdown(&touches, &sources)),
        format => print_places(findings, &sources, format, console),
    }
    note_narrowed(&narrowed, console);
    note_frozen(changes, console);
    if !waived.is_empty() {
        summary += &format!("; {} waived", waived.len());
    }
    close(&summary, &coverage, args.lists_passed_over, console);
    Ok(outcome)
}

/// Ends the report with the summary, what was read and what was not. With `lists`, it first names
/// each file that was not.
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
        let hint = if lists {
            ""
        } else {
            "; --passed-over lists them"
        };
        words += &format!(", and passed over {total} ({}{hint})", join(tallies, ", "));
    }
    console.say(format_args!(
        "{summary}; {words}; only a build can show that all is well"
    ));
}

fn summary(findings: &[Finding]) -> String {
    let places = findings.iter().flat_map(|finding| {
        let related = finding.detail.related.iter().map(|(span, _)| *span);
        related.chain([finding.span])
    });
    match BTreeSet::from_iter(places).len() {
        0 => "no change touches a line that was read".to_owned(),
        places => format!(
            "{} in {}",
            report::summary(findings),
            count(places, "place")
        ),
    }
}

/// Prints findings whose related places are each as much at fault as their own.
pub fn print_places(
    findings: Vec<Finding>,
    sources: &Sources,
    format: Format,
    console: &mut Console,
) {
    match format {
        Format::Github => console.findings(sources, &uses::one_for_each_place(findings), format),
        _ => console.findings(sources, &findings, format),
    }
}

/// Release notes for each impact, under a title that says which.
fn in_markdown(touches: &[Touch], sources: &Sources) -> String {
    if touches.is_empty() {
        return release_notes::page(&[], &Default::default());
    }
    let parts = touches
        .chunk_by(|a, b| a.impact == b.impact)
        .map(|touches| {
            let which = match touches[0].impact {
                Impact::StopsCompiling => "stop lines from compiling",
                Impact::MayStopCompiling => "may stop lines from compiling",
                Impact::ChangesMeaning => "touch lines which still compile",
                Impact::MayChangeMeaning => "may touch lines which still compile",
                Impact::MayStopGenerators => "may stop the build's own generators",
                Impact::ChangesTheJson => "reach the build's own generators",
            };
            let findings = touches.iter().map(|touch| touch.finding.clone());
            let findings =
                Vec::from_iter(findings.map(|it| uses::with_places_in_message(it, sources)));
            let items = Vec::from_iter(findings.iter().map(|finding| (finding, None)));
            let sections = release_notes::sections(&items, &Default::default());
            format!("## SPIR-V registry changes that {which}\n{sections}")
        });
    join(parts, "\n")
}

fn note_frozen(changes: &[Change], console: &mut Console) {
    let breaks = changes
        .iter()
        .filter(|it| it.rule().level <= Some(Level::Source));
    let mut entries = breaks.filter_map(|change| change.finding().detail.entry);
    if entries.any(|entry| entry.scope.frozen_edition.is_some()) {
        console.say(
            "note: the frozen grammars break too, and their names were not looked for; `diff` without --uses lists those changes",
        );
    }
}

fn note_narrowed(touches: &[Touch], console: &mut Console) {
    let resolved = touches
        .iter()
        .filter(|it| it.impact == Impact::ChangesMeaning);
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
        bail!(
            "{} is in the way, and may hold your edits; delete it, or name another folder",
            path.slashed()
        );
    }

    let mut transaction = Transaction::begin(folder, true)?;
    for (path, text) in files {
        transaction.stage(&path, text)?;
    }
    transaction.commit()?;

    for description in &restoration.restored {
        console.say(format_args!("alias, for review: {description}"));
    }
    for description in &restoration.withheld {
        console.say(format_args!("not restorable: {description}"));
    }
    console.say(format_args!(
        "{}: {} restored, {} not restorable",
        folder.slashed(),
        count(restoration.restored.len(), "name"),
        restoration.withheld.len()
    ));
    Ok(())
}
