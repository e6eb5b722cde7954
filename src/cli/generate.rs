//! `spvreg generate`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;

use super::args::{Input, Leniency};
use super::{Console, Format, Outcome, stale};
use crate::base::error::bail;
use crate::base::paths::Slashed;
use crate::base::source::Sources;
use crate::base::text::{count, join};
use crate::diagnostic::report;
use crate::disk::Transaction;
use crate::generate::{self, Options, State, Survey, replaced};
use crate::model::manifest::words::{CrateName, CrateVersion};

#[derive(Args)]
pub struct Generate {
    /// The output folder [default: generated/ beside the registry]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Write only this target (repeatable): c, cpp, cpp11, grammar, rust, bazel, gn, cmake, android,
    /// json, python, lua, csharp, beef, d, java, html [default: all but html, and any written before]
    #[arg(long = "target", value_name = "NAME")]
    pub targets: Vec<String>,
    /// Write nothing; fail if a file is stale, missing or left over
    #[arg(long)]
    pub check: bool,
    /// Replace files that spvreg did not write, and remove those of a target that this run lacks
    #[arg(long)]
    pub force: bool,
    /// A folder of targets that add to or override the built-in ones
    #[arg(long, value_name = "DIR")]
    pub templates: Option<PathBuf>,
    /// The Rust crate's name [default: spvreg-tables]
    #[arg(long, value_name = "NAME")]
    pub crate_name: Option<CrateName>,
    /// The Rust crate's version [default: the grammar's major.minor.revision]
    #[arg(long, value_name = "VERSION")]
    pub crate_version: Option<CrateVersion>,
    #[command(flatten)]
    pub leniency: Leniency,
    #[command(flatten)]
    pub input: Input,
}

pub fn run(args: Generate, arguments: &[OsString], console: &mut Console) -> Outcome {
    let location = if args.check {
        args.input.locate(console)?
    } else {
        args.input.locate_or_builtin(console)?
    };
    let mut sources = Sources::default();
    let verdict = args
        .leniency
        .apply(args.input.load(&location, &mut sources)?);
    let defaults = &verdict.registry().input.defaults;
    let Some(out) = args.out.clone().or(defaults.out.clone()) else {
        bail!(
            "a Khronos tree has no default output folder; name one with --out DIR, or take the tree over with `spvreg adopt`"
        );
    };
    let options = Options {
        out: out.clone(),
        templates: args.templates,
        targets: args.targets,
        may_remove: args.force,
        crate_name: args.crate_name,
        crate_version: args.crate_version,
    };
    let (plan, findings) = generate::plan(&verdict, &options, &mut sources)?;
    let findings = [verdict.findings(), &findings].concat();
    let Some(plan) = plan else {
        let advice = if verdict.has_errors() {
            args.leniency.advice(location.origin)
        } else {
            ""
        };
        return Err(console.refuse(&sources, &findings, &format!("nothing is written{advice}")));
    };
    console.findings(&sources, &findings, Format::Human);
    if let Some(line) = report::known_faults(&findings) {
        console.say(line);
    }
    let transaction = if args.check {
        None
    } else {
        Some(Transaction::begin(&out, false)?)
    };
    let survey = Survey::new(&plan, &sources)?;
    for (_, message) in plan.unowned() {
        console.say(format_args!("warning: {message}"));
    }
    if survey.lacks_overlays {
        console.say("warning: the grammar files are inputs here, so they do not get the overlays");
    }
    for path in &survey.yielded {
        console.say(format_args!("{} is your own, and stays", path.slashed()));
    }
    match transaction {
        Some(transaction) => write(&survey, transaction, &out, args.force, console),
        None => stale::report(&plan, &survey, arguments, console),
    }
}

fn write(
    survey: &Survey,
    transaction: Transaction,
    out: &Path,
    force: bool,
    console: &mut Console,
) -> Outcome {
    let in_state = |state| survey.in_state(state);
    let foreign = Vec::from_iter(in_state(State::Foreign).map(|it| it.path.slashed()));
    if !foreign.is_empty() && !force {
        bail!(
            "{} that spvreg did not write would be replaced: {}{}; pass --force to allow it",
            count(foreign.len(), "file"),
            join(foreign.iter().take(5), ", "),
            if foreign.len() > 5 { ", ..." } else { "" }
        );
    }
    survey.apply(transaction)?;
    for difference in in_state(State::LeftOver) {
        console.say(format_args!("removed {}", difference.path.slashed()));
    }
    let rewritten = in_state(State::Stale).chain(in_state(State::Foreign));
    for header in rewritten.filter(|it| replaced::is_header(&it.path)) {
        let lost = replaced::lost_names(&String::from_utf8_lossy(&header.old), &header.new);
        if lost.is_empty() {
            continue;
        }
        console.say(format_args!(
            "warning: {} no longer has {}: {}",
            header.path.slashed(),
            count(lost.len(), "name"),
            join(lost, ", ")
        ));
    }
    let removed = in_state(State::LeftOver).count();
    console.say(format_args!(
        "{}: {} written, {} unchanged, {removed} removed",
        out.slashed(),
        count(survey.differences.len() - removed, "file"),
        survey.fresh
    ));
    Ok(())
}
