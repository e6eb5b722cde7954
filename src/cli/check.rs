//! `spvreg check`.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::args::{Input, Leniency, formats};
use super::{Console, Format, Outcome, editing, faulty_if};
use crate::author::Draft;
use crate::author::fix::fix;
use crate::base::error::Result;
use crate::base::source::Sources;
use crate::check::Verdict;
use crate::diagnostic::{Finding, has_errors, report};
use crate::disk::{self, Location, Transaction};
use crate::specs;
use crate::specs::compare::Coverage;

#[derive(Args)]
pub struct Check {
    /// Mend what has one right answer, in place
    #[arg(long, conflicts_with = "lenient")]
    pub fix: bool,
    /// Compare with the extensions' AsciiDoc: a file, or a folder of them [default: the manifest's]
    #[arg(long, value_name = "PATH")]
    pub specs: Option<PathBuf>,
    /// With --fix: also fold a repeated number into an alias where the names differ by more than a suffix
    #[arg(long, requires = "fix")]
    pub unsafe_fixes: bool,
    /// List the known faults of Khronos' releases, which otherwise take one line
    #[arg(long)]
    pub known_faults: bool,
    #[command(flatten)]
    pub leniency: Leniency,
    /// Fail on warnings too, but for known faults
    #[arg(long, value_name = "WHAT", value_parser = ["warnings"])]
    pub deny: Option<String>,
    /// How to print the findings
    #[arg(long, default_value = "human", value_parser = formats(&["human", "json", "github"]))]
    pub format: Format,
    #[command(flatten)]
    pub input: Input,
}

#[derive(Serialize)]
struct WithCoverage<'a, T> {
    #[serde(flatten)]
    report: T,
    coverage: &'a Coverage,
}

pub fn run(args: Check, console: &mut Console) -> Outcome {
    let location = args.input.locate(console)?;
    let mut sources = Sources::default();
    let verdict = if args.fix {
        fix_in_place(&args, &location, &mut sources, console)?
    } else {
        args.leniency
            .apply(args.input.load(&location, &mut sources)?)
    };
    let mut findings = verdict.findings().to_vec();
    let mut coverage = None;
    if let Some(path) = args
        .specs
        .as_ref()
        .or(verdict.registry().input.defaults.specs.as_ref())
    {
        let specifications = specs::load(path, &mut sources)?;
        let report = specs::compare(&verdict, &specifications, &sources);
        findings.extend(report.findings);
        coverage = Some(report.coverage);
    }
    if args.deny.is_some() {
        findings = findings.into_iter().map(Finding::failing).collect();
    }
    console.lists_known_faults = args.known_faults;
    match &coverage {
        Some(coverage) if args.format == Format::Json => console.print_json(WithCoverage {
            report: report::json::report(&sources, &findings),
            coverage,
        }),
        _ => console.findings(&sources, &findings, args.format),
    }
    if let Some(coverage) = coverage {
        console.say(coverage);
    }

    let has_fix = |is_unsafe: bool| {
        let mut fixes = findings.iter().map(|finding| &finding.detail.fix);
        fixes.any(|fix| !fix.edits.is_empty() && fix.is_unsafe == is_unsafe)
    };
    let advice = if !args.fix && has_fix(false) {
        "; `spvreg check --fix` mends some"
    } else if !args.unsafe_fixes && has_fix(true) {
        "; if the repeats are aliases, `spvreg check --fix --unsafe-fixes` folds them"
    } else {
        ""
    };
    console.say(report::summary(&findings) + advice);
    faulty_if(has_errors(&findings))
}

/// Returns the verdict on the mended registry.
fn fix_in_place(
    args: &Check,
    location: &Location,
    sources: &mut Sources,
    console: &mut Console,
) -> Result<Verdict> {
    let lock_folder = editing::lock_folder(location, args.input.overlays.first())?;
    let mut transaction = Transaction::begin(lock_folder, true)?;
    let verdict = args.input.load(location, sources)?;
    sources
        .paths()
        .for_each(|path| transaction.sweep_beside(&disk::real_path(path)));
    let mut draft = Draft::new(&verdict);
    let verdict = fix(&mut draft, verdict, args.unsafe_fixes)?;
    let changes = draft.changes();
    editing::save(transaction, &changes)?;
    for change in changes {
        console.say(format_args!("fixed {}", change.source.name));
    }
    *sources = draft.sources;
    Ok(verdict)
}
