//! `spvreg import`.

use std::path::PathBuf;

use clap::Args;

use super::args::Format;
use super::{Console, Outcome, report_unreadable};
use crate::author::import::{self, Options};
use crate::base::error::{Result, bail};
use crate::base::source::Sources;
use crate::base::text::{count, printable};
use crate::check;
use crate::diagnostic::{Finding, report};
use crate::disk::{self, Location, Transaction};
use crate::model::input::{CORE_FILE, CURRENT, Input, Layer, Origin};
use crate::model::manifest;
use crate::model::manifest::words::Word;

#[derive(Args)]
pub struct Import {
    /// A checkout, an install prefix, include/spirv or unified1
    pub source: PathBuf,
    /// The registry to write [default: the nearest registry/, or a new one here]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// The release's name, for the manifest
    #[arg(long, value_name = "NAME")]
    pub release: Option<Word>,
    /// Drop `doc` sentences, XML commentary and contact details
    #[arg(long)]
    pub no_prose: bool,
    /// Go on although entries are lost, or the source has errors that can be mended afterwards
    #[arg(long)]
    pub force: bool,
}

pub fn run(args: Import, console: &mut Console) -> Result<Outcome> {
    let from = Location::named(&args.source)?;
    let out = match args.out {
        Some(out) => out,
        None => Location::discover()?
            .filter(|found| found.origin == Origin::Own)
            .map_or("registry".into(), |found| found.root),
    };
    if from.origin == Origin::Khronos && disk::real_path(&from.root) == disk::real_path(&out) {
        bail!(
            "{} is the source itself; choose another --out",
            out.display()
        );
    }
    let mut transaction = Transaction::begin(&out, true)?;
    let mut sources = Sources::default();
    let mut input = load_alone(&from, &mut sources)?;
    let existing = if disk::exists(&out.join(CURRENT).join(CORE_FILE)) {
        Some(load_alone(&Location::named(&out)?, &mut sources)?)
    } else {
        None
    };
    let manifest_path = out.join(manifest::FILE_NAME);
    let manifest = if disk::exists(&manifest_path) {
        Some(disk::read_source(&manifest_path, &mut sources)?)
    } else {
        None
    };
    // The source is judged with the waivers and facts that it is going to have.
    input.overlays.push(Layer {
        manifest,
        ..Layer::default()
    });

    let verdict = check::check(&sources, &input);
    let (source, findings) = (&verdict.registry, verdict.findings());
    let errors: Vec<Finding> = findings
        .iter()
        .filter(|finding| finding.is_error() && !import::mends(source, finding))
        .cloned()
        .collect();
    let is_blocked = errors.iter().any(import::is_blocked_by);
    console.findings(&sources, &errors, Format::Human);
    if is_blocked || (!errors.is_empty() && !args.force) {
        let way_out = if is_blocked {
            ""
        } else {
            "; --force imports it as it is"
        };
        console.say(format_args!(
            "the source has {}; nothing is written{way_out}",
            report::summary(&errors)
        ));
        return Ok(Outcome::Faulty);
    }
    if !args.force
        && let Some(existing) = &existing
    {
        let existing = check::check(&sources, existing);
        let losses = import::losses(&existing.registry, source);
        losses
            .iter()
            .for_each(|loss| console.print(&format!("would lose: {}\n", printable(loss))));
        if report_unreadable(console, &sources, existing.findings(), Format::Human)
            || !losses.is_empty()
        {
            console.say(format_args!(
                "the import would lose entries of {}; nothing is written; --force accepts that",
                out.display()
            ));
            return Ok(Outcome::Faulty);
        }
    }

    let files = import::files(
        source,
        findings,
        &Options {
            release: args.release,
            keep_prose: !args.no_prose,
            manifest,
        },
    );
    let mut written = 0;
    for (name, text) in &files {
        let path = out.join(name);
        transaction.sweep_beside(&path);
        if !disk::holds(&path, text.as_bytes()) {
            transaction.stage(&[(&path, text.as_bytes())])?;
            written += 1;
        }
    }
    transaction.commit()?;
    let kept: Vec<PathBuf> = files
        .iter()
        .map(|(name, _)| disk::real_path(&out.join(name)))
        .collect();
    let old_files = existing.iter().flat_map(|existing| {
        existing
            .base
            .grammars
            .iter()
            .map(|grammar| grammar.file)
            .chain(existing.base.reservations)
    });
    let old_paths = old_files.filter_map(|file| sources[file].path.as_deref());
    for path in old_paths.filter(|path| !kept.contains(&disk::real_path(path))) {
        transaction.remove(path)?;
        console.say(format_args!("removed {}", path.display()));
    }
    console.say(format_args!(
        "{}: {} written, {} unchanged",
        out.display(),
        count(written, "file"),
        files.len() - written
    ));
    Ok(Outcome::Fine)
}

/// Overlays are no part of the registry that is copied or replaced.
fn load_alone(location: &Location, sources: &mut Sources) -> Result<Input> {
    Ok(Input {
        overlays: Vec::new(),
        ..disk::load(location, &[], sources)?
    })
}
