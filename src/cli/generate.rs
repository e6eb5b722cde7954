//! `spvreg generate`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::args::{Format, Input};
use super::{Console, Outcome};
use crate::base::error::{Result, bail};
use crate::base::source::Sources;
use crate::base::text::{count, is_plain, join, printable};
use crate::diagnostic::{Finding, report};
use crate::disk::{self, Transaction};
use crate::generate::{Plan, Request, State, Survey, Targets, vanished};
use crate::model::manifest::words::{CrateName, CrateVersion};

const DIFF_LINES: usize = 12;

#[derive(Args)]
pub struct Generate {
    /// The output folder [default: generated/ beside the registry]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Write only this target (repeatable): c, cpp, cpp11, grammar, rust, bazel, gn, cmake, android,
    /// json, python, lua, csharp, beef, d, java, html [default: all but html]
    #[arg(long = "target", value_name = "NAME")]
    pub targets: Vec<String>,
    /// Write nothing; fail if a file is stale, missing or left over
    #[arg(long)]
    pub check: bool,
    /// Replace files that spvreg did not write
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
    pub input: Input,
}

pub fn run(args: Generate, arguments: &[OsString], console: &mut Console) -> Result<Outcome> {
    let location = if args.check {
        args.input.locate()?
    } else {
        args.input.locate_or_builtin(console)?
    };
    let mut sources = Sources::default();
    let verdict = args.input.load(&location, &mut sources)?;
    let defaults = verdict.registry.input.defaults.clone();
    let Some(out) = args.out.or(defaults.out).or(location.default_out()) else {
        bail!(
            "a Khronos tree has no default output folder; name one with --out DIR, or regenerate it in place with --out . --force"
        );
    };
    let templates = disk::load_templates(
        args.templates.or(defaults.templates).as_deref(),
        &mut sources,
    )?;
    let refuse = |console: &mut Console, findings: &[Finding]| {
        console.findings(&sources, findings, Format::Human);
        console.say(format_args!(
            "{}; nothing is written",
            report::summary(findings)
        ));
        Ok(Outcome::Faulty)
    };
    let targets = match Targets::read(&sources, &templates) {
        Ok(targets) => targets,
        Err(finding) => return refuse(console, &[finding]),
    };
    let request = Request {
        targets: targets.select(if args.targets.is_empty() {
            &defaults.targets
        } else {
            &args.targets
        })?,
        is_partial: !args.targets.is_empty(),
        crate_name: args.crate_name.or(defaults.crate_name),
        crate_version: args.crate_version.or(defaults.crate_version),
    };

    let findings = verdict.findings().to_vec();
    let Some(registry) = verdict.into_checked() else {
        return refuse(console, &findings);
    };
    console.findings(&sources, &findings, Format::Human);
    let plan = match Plan::new(&registry, &targets, &request) {
        Ok(plan) => plan,
        Err(finding) => return refuse(console, &[finding]),
    };
    if args.check {
        return Ok(report_stale(
            &Survey::new(&plan, &out, &sources)?,
            arguments,
            console,
        ));
    }
    let transaction = Transaction::begin(&out, false)?;
    let survey = Survey::new(&plan, &out, &sources)?;
    if survey.is_in_place && !registry.input.overlays.is_empty() {
        console.say("warning: the grammar files are inputs here, so they do not get the overlays");
    }
    write(&survey, transaction, &out, args.force, console)
}

fn write(
    survey: &Survey,
    transaction: Transaction,
    out: &Path,
    force: bool,
    console: &mut Console,
) -> Result<Outcome> {
    let in_state = |state: State| {
        survey
            .differences
            .iter()
            .filter(move |difference| difference.state == state)
    };
    let foreign = in_state(State::Foreign).count();
    if foreign > 0 && !force {
        let some = join(
            in_state(State::Foreign)
                .take(5)
                .map(|difference| difference.path.display()),
            ", ",
        );
        bail!(
            "{} that spvreg did not write would be replaced: {some}{}; pass --force to allow it",
            count(foreign, "file"),
            if foreign > 5 { ", ..." } else { "" }
        );
    }
    survey.apply(transaction)?;
    for difference in &survey.differences {
        let path = difference.path.display();
        if difference.state == State::LeftOver {
            console.say(format_args!("removed {path}"));
        } else if difference.state != State::Missing && vanished::is_header(&difference.path) {
            let lost = vanished::names(&String::from_utf8_lossy(&difference.old), difference.new);
            if !lost.is_empty() {
                console.say(format_args!(
                    "warning: {path} no longer has {}: {}",
                    count(lost.len(), "name"),
                    lost.join(", ")
                ));
            }
        }
    }
    let removed = in_state(State::LeftOver).count();
    console.say(format_args!(
        "{}: {} written, {} unchanged, {removed} removed",
        out.display(),
        count(survey.differences.len() - removed, "file"),
        survey.fresh
    ));
    Ok(Outcome::Fine)
}

fn report_stale(survey: &Survey, arguments: &[OsString], console: &mut Console) -> Outcome {
    for difference in &survey.differences {
        console.print(&short_diff(
            difference.state,
            &difference.path,
            &String::from_utf8_lossy(&difference.old),
            difference.new,
        ));
    }
    let ledger = survey.ledger_change();
    if let Some((path, old, new)) = &ledger {
        console.print(&short_diff(
            if old.is_some() {
                State::Stale
            } else {
                State::Missing
            },
            path,
            old.as_deref().unwrap_or_default(),
            new,
        ));
    }
    let stale = survey.differences.len() + usize::from(ledger.is_some());
    if stale == 0 {
        console.say(format_args!("{} up to date", count(survey.fresh, "file")));
    } else {
        let words = arguments
            .iter()
            .skip(1)
            .map(|word| word.to_string_lossy())
            .filter(|word| word != "--check" && word != "--force");
        let words = words.map(|word| {
            if is_plain(&word, "._-+/=:,") {
                word.into_owned()
            } else {
                format!("'{}'", word.replace('\'', r"'\''"))
            }
        });
        let force = if survey
            .differences
            .iter()
            .any(|difference| difference.state == State::Foreign)
        {
            " --force"
        } else {
            ""
        };
        console.say(format_args!(
            "{} out of date; run `spvreg {}{force}`",
            count(stale, "file"),
            join(words, " ")
        ));
    }
    Outcome::faulty_if(stale > 0)
}

fn short_diff(state: State, path: &Path, old: &str, new: &str) -> String {
    let label = match state {
        State::Missing => "missing",
        State::Stale | State::Foreign => "stale",
        State::LeftOver => "left over",
    };
    let mut out = format!("{label}: {}\n", printable(&path.display().to_string()));
    if crate::base::text::with_lf(old) == new && old != new {
        return out
            + "  only its line ends differ; `* text=auto eol=lf` in .gitattributes keeps them\n";
    }
    let diff = similar::TextDiff::configure()
        .timeout(Duration::from_millis(200))
        .diff_lines(old, new)
        .unified_diff()
        .context_radius(1)
        .to_string();
    let most = if matches!(state, State::Missing | State::LeftOver) {
        3
    } else {
        DIFF_LINES
    };
    out.extend(
        diff.lines()
            .take(most)
            .map(|line| format!("  {}\n", printable(&crate::base::text::clip(line)))),
    );
    match diff.lines().count().saturating_sub(most) {
        0 => out,
        more => out + &format!("  ... {}\n", count(more, "more line")),
    }
}
