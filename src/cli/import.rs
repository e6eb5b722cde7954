//! `spvreg import`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::args::Leniency;
use super::{Console, Failure, Format, Outcome};
use crate::author::import::{self, Options};
use crate::base::error::{Result, bail};
use crate::base::paths::Slashed;
use crate::base::source::Sources;
use crate::base::text::{count, printable};
use crate::check::{self, Verdict};
use crate::diagnostic::{Finding, report};
use crate::disk::{self, Location, Transaction};
use crate::model::input::{CORE_FILE, CURRENT, Input, Layer, Origin};
use crate::model::manifest;
use crate::model::manifest::words::Word;
use crate::model::registry::Registry;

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
    /// Go on although local edits are undone, or the source has errors that can be mended afterwards
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub leniency: Leniency,
}

pub fn run(args: Import, console: &mut Console) -> Outcome {
    let from = Location::named(&args.source)?;
    let out = destination(args.out.clone())?;
    let is_in_place = disk::is_same_file(&from.root, &out);
    if is_in_place && from.origin == Origin::Khronos {
        bail!(
            "{} is the source itself; choose another --out",
            out.slashed()
        );
    }
    let transaction = Transaction::begin(&out, true)?;
    let mut sources = Sources::default();
    let mut input = load_alone(&from, &mut sources)?;
    let mut existing = None;
    if disk::exists(&out.join(CURRENT).join(CORE_FILE)) {
        let existing_input = load_alone(&Location::named(&out)?, &mut sources)?;
        if from.origin != Origin::Own {
            input.facts.file = existing_input.facts.file;
            input.set_headers = disk::load_set_headers(&from, input.facts, &mut sources)?;
        }
        existing = Some(check::check(&sources, &existing_input));
    }
    let manifest_path = out.join(manifest::FILE_NAME);
    let manifest = if disk::exists(&manifest_path) {
        Some(disk::read_source(&manifest_path, &mut sources)?)
    } else {
        None
    };
    // The source is judged with the waivers and facts that it is going to have.
    let parts = existing
        .iter()
        .filter(|_| !is_in_place)
        .flat_map(|it| &it.registry().input.base.manifest_parts);
    input.overlays.push(Layer {
        manifest,
        manifest_parts: parts.copied().collect(),
        ..Layer::default()
    });
    let source = args.leniency.apply(check::check(&sources, &input));
    refuse_errors(&args, &source, console)?;
    if let Some(existing) = &existing
        && !args.force
        && !is_in_place
    {
        let losses = import::losses(existing, source.registry());
        for loss in &losses {
            console.print(&format!("would lose: {}\n", printable(loss)));
        }
        if !losses.is_empty() {
            console.say(format_args!(
                "the import would undo {} in {}; nothing is written; --force accepts that",
                count(losses.len(), "thing"),
                out.slashed()
            ));
            return Err(Failure::Faulty);
        }
    }
    let options = Options {
        release: args.release,
        keep_prose: !args.no_prose,
        manifest,
        is_in_place,
    };
    let imported = import::import(&source, &options);
    let before = existing.as_ref().map(|existing| existing.registry());
    let guesses = import::guesses(imported.verdict.registry(), &from.headers()?, before);
    write(
        &imported.files,
        &out,
        existing.as_ref(),
        transaction,
        console,
    )?;
    for waiver in imported.dropped_waivers {
        console.say(format_args!(
            "dropped the waiver of {waiver}, as that fault is mended"
        ));
    }
    guesses.iter().for_each(|line| console.say(line));
    Ok(())
}

fn destination(named: Option<PathBuf>) -> Result<PathBuf> {
    if let Some(out) = named {
        return Ok(out);
    }
    match Location::discover()? {
        None => Ok("registry".into()),
        Some(found) if found.origin == Origin::Own || found.root.ends_with("registry") => {
            Ok(found.root)
        }
        Some(found) => bail!(
            "a new registry/ here would hide {} from every command; name another folder with --out, \
             or work on the tree as it is with `spvreg adopt`",
            found.root.slashed()
        ),
    }
}

/// Shows the source's errors, and says why if they stop the import.
fn refuse_errors(args: &Import, verdict: &Verdict, console: &mut Console) -> Outcome {
    let source = verdict.registry();
    // Entries that a waiver accepts are written as they are, so they lose nothing.
    let remains = |finding: &&Finding| {
        finding.is_error()
            && !import::mends(source, finding)
            && !(finding.detail.is_waived_in_vain && finding.joins_two_entries())
    };
    let errors: Vec<Finding> = verdict.findings().iter().filter(remains).cloned().collect();
    console.findings(&source.sources, &errors, Format::Human);
    let is_blocked = errors.iter().any(import::is_blocked_by);
    if errors.is_empty() || (args.force && !is_blocked) {
        return Ok(());
    }
    console.say(format_args!(
        "the source has {}; nothing is written{}{}",
        report::summary(&errors),
        if is_blocked {
            ""
        } else {
            "; --force imports it as it is"
        },
        args.leniency.advice(source.input.origin)
    ));
    Err(Failure::Faulty)
}

fn write(
    files: &[(String, String)],
    out: &Path,
    existing: Option<&Verdict>,
    mut transaction: Transaction,
    console: &mut Console,
) -> Result<()> {
    let mut written = 0;
    for (name, text) in files {
        let path = out.join(name);
        transaction.sweep_beside(&path);
        if !disk::holds(&path, text) {
            transaction.stage(&path, text)?;
            written += 1;
        }
    }
    transaction.commit()?;
    if let Some(Registry { input, sources, .. }) = existing.map(|existing| existing.registry()) {
        let kept: Vec<PathBuf> = files
            .iter()
            .map(|(name, _)| disk::real_path(&out.join(name)))
            .collect();
        let old_files = input
            .base
            .grammars
            .iter()
            .map(|grammar| grammar.file)
            .chain(input.base.reservations);
        let old_paths = old_files.filter_map(|file| sources[file].path.as_deref());
        for path in old_paths.filter(|path| !kept.contains(&disk::real_path(path))) {
            transaction.remove(path)?;
            console.say(format_args!("removed {}", path.slashed()));
        }
    }
    console.say(format_args!(
        "{}: {} written, {} unchanged",
        out.slashed(),
        count(written, "file"),
        files.len() - written
    ));
    Ok(())
}

/// Overlays are no part of the registry that is copied or replaced.
fn load_alone(location: &Location, sources: &mut Sources) -> Result<Input> {
    Ok(Input {
        overlays: Vec::new(),
        ..disk::load(location, &[], sources)?
    })
}
