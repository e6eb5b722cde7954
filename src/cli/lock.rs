//! `spvreg lock`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::args::{Format, Input};
use super::{Console, Outcome};
use crate::analysis::{diff, lock};
use crate::base::error::Result;
use crate::base::source::{Source, Sources};
use crate::diagnostic::{Level, report};
use crate::disk::{self, Transaction};
use crate::model::registry::Registry;

#[derive(Args)]
pub struct Lock {
    /// Write nothing; fail if the registry differs from the lock file
    #[arg(long)]
    pub check: bool,
    /// The lock file
    #[arg(long, default_value = "spvreg.lock")]
    pub file: PathBuf,
    #[command(flatten)]
    pub input: Input,
}

pub fn run(args: Lock, console: &mut Console) -> Result<Outcome> {
    let mut sources = Sources::default();
    let verdict = args.input.load(&args.input.locate()?, &mut sources)?;
    let stored = if args.check {
        Some(disk::read_source(&args.file, &mut sources)?)
    } else {
        None
    };
    let findings = verdict.findings().to_vec();
    let Some(registry) = verdict.into_checked() else {
        console.findings(&sources, &findings, Format::Human);
        console.say(format_args!(
            "{}; a registry with errors has no meaning to lock",
            report::summary(&findings)
        ));
        return Ok(Outcome::Faulty);
    };
    match stored {
        Some(stored) => Ok(compare(&sources, &sources[stored], &registry, console)),
        None => write(&args.file, &registry, console),
    }
}

fn write(path: &Path, registry: &Registry, console: &mut Console) -> Result<Outcome> {
    if registry
        .sources
        .paths()
        .any(|input| disk::real_path(input) == disk::real_path(path))
    {
        crate::base::error::bail!("{} is an input; choose another --file", path.display());
    }
    let text = lock::text(&registry.editions);
    let mut transaction = Transaction::begin(path.parent().unwrap_or(path), true)?;
    transaction.sweep_beside(&disk::real_path(path));
    if disk::holds(path, text.as_bytes()) {
        console.say(format_args!("{} is up to date", path.display()));
    } else {
        transaction.stage(&[(path, text.as_bytes())])?;
        transaction.commit()?;
        console.say(format_args!("wrote {}", path.display()));
    }
    Ok(Outcome::Fine)
}

fn compare(
    sources: &Sources,
    stored: &Source,
    registry: &Registry,
    console: &mut Console,
) -> Outcome {
    let (digest, locked) = match lock::read(stored) {
        Ok(lock) => lock,
        Err(finding) => {
            console.findings(sources, &[finding], Format::Human);
            return Outcome::Faulty;
        }
    };
    let mut changes = diff::findings(&diff::compare(&locked, registry));
    if changes.is_empty() && digest == crate::analysis::digest::digest(&registry.editions) {
        console.say(format_args!("the registry matches {}", stored.name));
        return Outcome::Fine;
    }
    diff::grade(&mut changes, Some(Level::Addition));
    console.findings(sources, &changes, Format::Human);
    let what = if changes.is_empty() {
        "only the digest".to_owned()
    } else {
        report::summary(&changes)
    };
    console.say(format_args!(
        "the registry differs from {} ({what}); `spvreg lock` accepts that",
        stored.name
    ));
    Outcome::Faulty
}
