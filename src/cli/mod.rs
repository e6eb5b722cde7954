//! The `spvreg` command. It writes only to the streams that it is given.

mod args;
mod check;
mod console;
mod diff;
mod generate;
mod import;
mod lock;
mod query;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use crate::base::error::{Result, bail};
use crate::base::source::Sources;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{self, INVALID_MANIFEST};
use crate::disk::{self, Location};
use crate::model::manifest::Manifest;
use args::{Cli, Command, Format};
use console::Console;

/// The exit code of a command that could run.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Fine = 0,
    Faulty = 1,
}

const COULD_NOT_RUN: u8 = 2;

pub fn run(arguments: Vec<OsString>, out: &mut dyn Write, err: &mut dyn Write) -> ExitCode {
    let mut console = Console::new(out, err);
    let parsed = command()
        .try_get_matches_from(&arguments)
        .and_then(|matches| Cli::from_arg_matches(&matches));
    let outcome = match parsed {
        Ok(cli) => dispatch(cli.command, &arguments, &mut console),
        Err(usage) if usage.use_stderr() => {
            console.say_styled(&usage.render().ansi().to_string());
            return COULD_NOT_RUN.into();
        }
        Err(help) => {
            console.print(&help.render().ansi().to_string());
            Ok(Outcome::Fine)
        }
    };
    match (outcome, console.take_failure()) {
        (Ok(outcome), None) => return (outcome as u8).into(),
        (Err(error), _) => console.say(format_args!("error: {error}")),
        (_, Some(failure)) => {
            console.say(format_args!("error: cannot write the result: {failure}"))
        }
    }
    COULD_NOT_RUN.into()
}

fn dispatch(chosen: Command, arguments: &[OsString], console: &mut Console) -> Result<Outcome> {
    match chosen {
        Command::Check(args) => check::run(args, console),
        Command::Generate(args) => generate::run(args, arguments, console),
        Command::Gaps(args) => query::gaps(args, console),
        Command::Diff(args) => diff::run(args, console),
        Command::Show(args) => query::show(args, console),
        Command::Explain { rule } => query::explain(rule.as_deref(), console),
        Command::Import(args) => import::run(args, console),
        Command::Lock(args) => lock::run(args, console),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(), "spvreg", &mut script);
            console.print(&String::from_utf8_lossy(&script));
            Ok(Outcome::Fine)
        }
    }
}

fn command() -> clap::Command {
    Cli::command().version(format!(
        "{} (registry {})",
        env!("CARGO_PKG_VERSION"),
        builtin_release()
    ))
}

fn builtin_release() -> String {
    let mut sources = Sources::default();
    let manifest = disk::builtin_manifest(&mut sources)
        .ok()
        .and_then(|file| Manifest::read(&sources[file]).ok());
    manifest
        .and_then(|manifest| manifest.release)
        .as_deref()
        .unwrap_or("unknown")
        .to_owned()
}

impl args::Input {
    /// For commands that a CI job relies on, which must never pass on the wrong input.
    fn locate(&self) -> Result<Location> {
        match self.find()? {
            Some(location) => Ok(location),
            None => bail!(
                "there is no registry/ or include/spirv/ here or above; name one with --registry DIR, or use --registry builtin"
            ),
        }
    }

    fn locate_or_builtin(&self, console: &mut Console) -> Result<Location> {
        Ok(self.find()?.unwrap_or_else(|| {
            console.say(format_args!(
                "no registry found here or above; using the built-in one ({})",
                builtin_release()
            ));
            Location::builtin()
        }))
    }

    fn find(&self) -> Result<Option<Location>> {
        self.registry
            .as_deref()
            .map_or_else(Location::discover, |folder| {
                Location::named(folder).map(Some)
            })
    }
}

impl Outcome {
    fn faulty_if(is_faulty: bool) -> Self {
        if is_faulty { Self::Faulty } else { Self::Fine }
    }
}

/// Reports the findings that leave a whole file unread, and returns whether there were any.
/// Commands that only look at a registry put up with all others.
fn report_unreadable(
    console: &mut Console,
    sources: &Sources,
    findings: &[Finding],
    format: Format,
) -> bool {
    let loses_file = |finding: &&Finding| {
        let is_at_top = || {
            sources[finding.span.file].text[..finding.span.start as usize]
                .trim_start()
                .is_empty()
        };
        finding.is_error()
            && (catalogue::is_about_syntax(finding.rule)
                || finding.rule == &INVALID_MANIFEST
                || (!finding.rule.is_waivable && is_at_top()))
    };
    let fatal: Vec<Finding> = findings.iter().filter(loses_file).cloned().collect();
    if !fatal.is_empty() {
        console.findings(sources, &fatal, format);
        console.say("error: the registry cannot be read");
    }
    !fatal.is_empty()
}
