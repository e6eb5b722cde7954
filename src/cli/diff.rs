//! `spvreg diff`.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::args::{Input, formats};
use super::pin::Deny;
use super::{Console, Format, Outcome, faulty_if, pin};
use crate::base::error::{Result, bail};
use crate::base::source::Sources;
use crate::check::{self, OldFindings, Verdict};
use crate::diagnostic::{Finding, Level, Severity, has_errors, report};
use crate::diff::gate::{self, Judged};
use crate::diff::{self, origins, release_notes};
use crate::disk::Location;
use crate::model::input::Origin;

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
    /// With --uses, list each file that is not read, and why
    #[arg(long, requires = "uses")]
    pub passed_over: bool,
    /// Write an overlay for NEW that restores each lost name as an alias
    #[arg(long, value_name = "DIR")]
    pub emit_overlay: Option<PathBuf>,
    #[command(flatten)]
    pub input: Input,
}

fn levels() -> impl TypedValueParser<Value = Deny> {
    let levels = Level::value_variants()
        .iter()
        .filter_map(Level::to_possible_value);
    let others = [
        PossibleValue::new("compile").help("With --uses: only lines that will not compile"),
        PossibleValue::new("none").help("Never fail"),
    ];
    PossibleValuesParser::new(levels.chain(others)).map(|name| match name.as_str() {
        "compile" => Deny::Compile,
        name => Deny::From(Level::from_str(name, false).ok()),
    })
}

pub fn run(args: Diff, console: &mut Console) -> Outcome {
    if args.deny == Deny::Compile && args.uses.is_empty() {
        bail!("--deny compile judges the lines of a project; name its source with --uses");
    }
    let (old, new) = (
        side(&args, Some(&args.old), console)?,
        side(&args, args.new.as_deref(), console)?,
    );
    let mut sources = Sources::default();
    let old = check::load(&old, &[], &mut sources)?;
    let new = args.input.load(&new, &mut sources)?;
    console.refuse_unread(&sources, &new.uncomparable_with(&old), args.format)?;
    if new.has_errors() {
        console.say("note: the new side has errors of its own; `spvreg check` shows them");
    }
    let facts = diff::compare(old.registry(), new.registry());
    let sides = [old.registry(), new.registry()];
    if let Some(folder) = &args.emit_overlay {
        pin::emit_overlay(folder, sides, &facts, console)?;
    }
    if !args.uses.is_empty() {
        let request = pin::Uses {
            paths: &args.uses,
            deny: args.deny,
            format: args.format,
            lists_passed_over: args.passed_over,
        };
        return pin::report_uses(&request, sides, &facts, sources, console);
    }
    let judged = gate::judge(sides, &facts, args.deny.level(), args.strict, &sources);
    if args.format == Format::Markdown {
        // Release notes are for consumers. A breach is in them only if it fails the run.
        let is_news = |it: &&Judged| !it.finding.rule.is_convention() || it.finding.is_error();
        let news = judged.iter().filter(is_news);
        let news = Vec::from_iter(news.map(|it| (&it.finding, it.reason.as_deref())));
        console.print(&release_notes::page(&news, &origins(&facts, sides)));
    }
    let (waived, open): (Vec<_>, Vec<_>) = judged.into_iter().partition(|it| it.reason.is_some());
    let mut changes = Vec::from_iter(open.into_iter().map(|it| it.finding));
    let returned = returned_faults(&old, &new, args.strict, &sources);
    if args.format == Format::Markdown {
        returned
            .iter()
            .for_each(|fault| console.say_styled(&report::human::render(&sources, fault)));
    }
    changes.extend(returned);
    if args.emit_overlay.is_some() && args.format == Format::Human {
        if has_errors(&changes) {
            console.say("note: without the overlay, NEW fails --deny; `diff` alone shows why");
        }
        return faulty_if(has_errors(&changes));
    }
    if args.format != Format::Markdown {
        console.findings(&sources, &changes, args.format);
    }
    match waived.len() {
        0 if changes.is_empty() => console.say("no changes"),
        0 => console.say(report::summary(&changes)),
        waived => console.say(format_args!(
            "{}; {waived} waived",
            report::summary(&changes)
        )),
    }
    faulty_if(has_errors(&changes))
}

/// In a tree that has an owner, the known faults that only the new side has.
fn returned_faults(
    old: &Verdict,
    new: &Verdict,
    is_strict: bool,
    sources: &Sources,
) -> Vec<Finding> {
    let input = &new.registry().input;
    let has_owner = input.is_adopted || input.origin == Origin::Own;
    let mut known = OldFindings::new(old.findings(), sources, new.registry());
    let faults = new.findings().iter().filter(|it| known.is_new(it, sources));
    let severity = if is_strict {
        Severity::Error
    } else {
        Severity::Warning
    };
    faults
        .filter(|finding| has_owner && finding.detail.is_known)
        .map(|fault| fault.brought_back().severity(severity))
        .collect()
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
