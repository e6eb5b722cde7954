//! `spvreg lock`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::args::{Input, Leniency};
use super::{Console, Failure, Format, Outcome};
use crate::base::error::bail;
use crate::base::limits;
use crate::base::paths::Slashed;
use crate::base::source::{Source, Sources};
use crate::diagnostic::report;
use crate::diff::lock;
use crate::disk::{self, Location, Transaction};
use crate::model::registry::Registry;

#[derive(Args)]
pub struct Lock {
    /// Write nothing; fail if the registry differs from the lock file
    #[arg(long)]
    pub check: bool,
    /// The lock file [default: the nearest spvreg.lock, or a new one beside the registry]
    #[arg(long)]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub leniency: Leniency,
}

pub fn run(args: Lock, console: &mut Console) -> Outcome {
    let mut sources = Sources::default();
    let location = args.input.locate(console)?;
    let path = args
        .file
        .clone()
        .unwrap_or_else(|| default_file(&args.input, &location));
    let verdict = args.input.load(&location, &mut sources)?;
    let verdict = args.leniency.apply(verdict);
    let stored = if args.check {
        Some(disk::read_source(&path, &mut sources)?)
    } else {
        None
    };
    let Some(registry) = verdict.checked() else {
        return Err(console.refuse(
            &sources,
            verdict.findings(),
            "a registry with errors has no meaning to lock",
        ));
    };
    match stored {
        Some(stored) => compare(&sources, &sources[stored], &registry, console),
        None => write(&path, &registry, console),
    }
}

fn default_file(input: &Input, location: &Location) -> PathBuf {
    let project = location.project_folder();
    let nearest = disk::find_upward(lock::FILE_NAME, &project);
    nearest.unwrap_or_else(|| {
        if input.registry.is_some() {
            lock::FILE_NAME.into()
        } else {
            project.join(lock::FILE_NAME)
        }
    })
}

fn write(path: &Path, registry: &Registry, console: &mut Console) -> Outcome {
    if registry
        .sources
        .paths()
        .any(|input| disk::real_path(input) == disk::real_path(path))
    {
        bail!("{} is an input; choose another --file", path.slashed());
    }
    let old = disk::read_bytes(path, limits::FILE_BYTES)?.unwrap_or_default();
    let old = String::from_utf8_lossy(&old);
    if let Some(format) = lock::later_format(&old) {
        bail!(
            "{} has format {format}, which this spvreg cannot write, and is not replaced; use a newer spvreg",
            path.slashed()
        );
    } else if !old.is_empty() && !lock::is_lock(&old) {
        bail!(
            "{} is not a lock file, and is not replaced; choose another --file, or delete it",
            path.slashed()
        );
    }
    let text = lock::text(registry);
    let mut transaction = Transaction::begin(path.parent().unwrap_or(path), true)?;
    transaction.sweep_beside(&disk::real_path(path));
    if disk::holds(path, &text) {
        console.say(format_args!("{} is up to date", path.slashed()));
    } else {
        transaction.stage(path, &text)?;
        transaction.commit()?;
        console.say(format_args!("wrote {}", path.slashed()));
    }
    Ok(())
}

fn compare(
    sources: &Sources,
    stored: &Source,
    registry: &Registry,
    console: &mut Console,
) -> Outcome {
    let lock::Comparison {
        matches,
        changes,
        not_compared,
    } = match lock::compare(stored, registry) {
        Ok(lock) => lock,
        Err(finding) => {
            console.findings(sources, &[finding], Format::Human);
            return Err(Failure::Faulty);
        }
    };
    if matches {
        console.say(format_args!("the registry matches {}", stored.name));
        if !not_compared.is_empty() {
            console.say(format_args!("note: not compared, as the lock file is older than these: {}; `spvreg lock` adds them", not_compared.join(", ")));
        }
        return Ok(());
    }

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
    Err(Failure::Faulty)
}
