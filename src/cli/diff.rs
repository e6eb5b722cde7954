//! `spvreg diff`.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::args::{Input, formats};
use super::{Console, Format, Outcome, pin};
use crate::base::error::Result;
use crate::base::source::Sources;
use crate::check::{self, Verdict};
use crate::diagnostic::{Finding, Level, Severity, has_errors, report};
use crate::diff::{self, conventions, markdown};
use crate::disk::Location;
use crate::model::manifest::WaiverIndex;

#[derive(Args)]
pub struct Diff {
    /// A registry, a Khronos tree, `builtin` or `git:REF`
    pub old: PathBuf,
    /// The same [default: the current registry]; --overlay applies to this side
    pub new: Option<PathBuf>,
    /// Fail on changes of this level or worse
    #[arg(long, value_name = "LEVEL", default_value = "source", value_parser = levels())]
    pub deny: Deny,
    /// Fail on a new entry that breaks a convention
    #[arg(long)]
    pub strict: bool,
    /// How to print the changes
    #[arg(long, default_value = "human", value_parser = formats(&["human", "json", "github", "markdown"]))]
    pub format: Format,
    /// Report only the changes that touch the C, C++ and Rust source here, on its own lines
    #[arg(long, value_name = "PATH", conflicts_with = "strict")]
    pub uses: Vec<PathBuf>,
    /// Write an overlay for NEW that restores each lost name as an alias
    #[arg(long, value_name = "DIR")]
    pub emit_overlay: Option<PathBuf>,
    #[command(flatten)]
    pub input: Input,
}

/// The least bad level that fails, if any does.
#[derive(Clone, Copy)]
pub struct Deny(Option<Level>);

fn levels() -> impl TypedValueParser<Value = Deny> {
    let levels = Level::value_variants()
        .iter()
        .filter_map(Level::to_possible_value);
    let none = clap::builder::PossibleValue::new("none").help("Never fail");
    PossibleValuesParser::new(levels.chain([none]))
        .map(|name| Deny(Level::from_str(&name, false).ok()))
}

pub fn run(args: Diff, console: &mut Console) -> Result<Outcome> {
    let (old, new) = (
        side(&args, Some(&args.old), console)?,
        side(&args, args.new.as_deref(), console)?,
    );
    let mut sources = Sources::default();
    let old = check::load(&old, &[], &mut sources)?;
    let new = args.input.load(&new, &mut sources)?;
    if console.report_unread(&sources, &unread(&old, &new), args.format) {
        return Ok(Outcome::Faulty);
    } else if new.has_errors() {
        console.say("note: the new side has errors of its own; `spvreg check` shows them");
    }
    let facts = diff::compare(&old.registry, &new.registry);
    let sides = [&old.registry, &new.registry];
    if let Some(folder) = &args.emit_overlay {
        pin::emit_overlay(folder, sides, &facts, console)?;
    }
    if !args.uses.is_empty() {
        let request = pin::Uses {
            paths: &args.uses,
            deny: args.deny.0,
            format: args.format,
        };
        return pin::report_uses(&request, sides, &facts, sources, console);
    }
    let mut changes = diff::findings(&facts);
    for mut breach in conventions::review(&facts, &new.registry) {
        if args.strict {
            breach.severity = Severity::Error;
        }
        changes.push(breach);
    }
    diff::grade(&mut changes, args.deny.0);
    let waivers = WaiverIndex::new(&new.registry.manifest.waivers);
    let reason =
        |change: &Finding| Some(waivers.covering(change, &sources).first()?.reason.as_str());
    if args.format == Format::Markdown {
        console.print(&markdown::release_notes(
            &changes
                .iter()
                .map(|change| (change, reason(change)))
                .collect::<Vec<_>>(),
            &conventions::origins(&facts, &new.registry),
        ));
    }
    let total = changes.len();
    changes.retain(|change| reason(change).is_none());
    if args.format != Format::Markdown {
        console.findings(&sources, &changes, args.format);
    }
    match total - changes.len() {
        0 if total == 0 => console.say("no changes"),
        0 => console.say(report::summary(&changes)),
        waived => console.say(format_args!(
            "{}; {waived} waived",
            report::summary(&changes)
        )),
    }
    Ok(Outcome::faulty_if(has_errors(&changes)))
}

/// `name` is `None` for the current registry.
fn side(args: &Diff, name: Option<&Path>, console: &mut Console) -> Result<Location> {
    let Some(name) = name else {
        return args.input.locate(console);
    };
    let Some(revision) = name.to_str().and_then(|name| name.strip_prefix("git:")) else {
        return Location::named(name);
    };
    let location = args.input.locate(console)?.at_revision(revision)?;
    if let Some(line) = location.describe_revision() {
        console.say(line);
    }
    Ok(location)
}

/// The errors that keep a side from being compared in full.
fn unread(old: &Verdict, new: &Verdict) -> Vec<Finding> {
    // Two entries with one number would read as one. On the old side, that is being mended.
    let clashes = new
        .findings()
        .iter()
        .filter(|finding| finding.is_error() && finding.joins_two_entries());
    old.unread()
        .into_iter()
        .chain(new.unread())
        .chain(clashes.cloned())
        .collect()
}
