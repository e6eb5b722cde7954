//! `spvreg adopt`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use clap::Args;

use super::args::Input;
use super::{Console, Outcome, editing};
use crate::author::Draft;
use crate::author::adopt::{self, Takeover};
use crate::base::error::{Result, bail};
use crate::base::limits;
use crate::base::paths::Slashed;
use crate::base::source::{FileId, Sources};
use crate::base::text::{count, join};
use crate::check::{self, Verdict};
use crate::model::registry::Registry;

use crate::disk::{self, Location, Transaction, ledger};
use crate::generate::{self, Options, Plan, replaced};
use crate::model::input::Origin;

/// The step of docs/ci.md's workflow that an adopted tree needs.
const RECIPE: &str = "\
# Run `spvreg generate`, and commit its changes with registry.json and .spvreg-outputs.
# Take the old header scripts out of CI, as they would undo those changes.
# Then, in CI, on a checkout with its history and with BASE the branch that a change is for:
spvreg review \"origin/$BASE\" --format github
# It includes `spvreg check --deny warnings` and `spvreg generate --check`.
";

const REUSE_FILE: &str = "REUSE.toml";
const UNWRITTEN: &str = "nothing is written";

#[derive(Args)]
pub struct Adopt {
    /// Write nothing; print the manifest
    #[arg(long)]
    pub dry_run: bool,
    #[command(flatten)]
    pub input: Input,
}

pub fn run(args: Adopt, console: &mut Console) -> Outcome {
    let location = args.input.locate(console)?;
    let root = location.manifest_folder.clone();
    if location.origin != Origin::Khronos
        || !disk::is_same_file(&root.join("include/spirv"), &location.root)
    {
        bail!(
            "{} is not in a Khronos checkout, whose include/spirv `adopt` works on",
            location.root.slashed()
        );
    } else if !args.input.overlays.is_empty() {
        bail!("`adopt` takes no --overlay; name it under `generate.overlays` afterwards");
    }
    let mut transaction = Transaction::begin(&root, true)?;
    let mut sources = Sources::default();
    let verdict = args.input.load(&location, &mut sources)?;

    let mut draft = Draft::new(&verdict);
    let file = draft.manifest(&root)?;
    let name = draft.sources[file].name.clone();

    let outcome = if is_adopted(verdict.registry())? {
        let news = follow_upstream(&mut draft, file, &verdict, &location)?;
        let verdict = draft.verdict();
        if verdict.has_errors() {
            return Err(console.refuse(&draft.sources, verdict.findings(), UNWRITTEN));
        }
        format!("{name} adopts this tree already{news}")
    } else {
        let options = Options {
            out: root.clone(),
            may_remove: true,
            ..Options::default()
        };
        let (plan, findings) = generate::plan(&verdict, &options, &mut sources)?;
        let Some(plan) = plan else {
            return Err(console.refuse(
                &sources,
                &[verdict.findings(), &findings].concat(),
                UNWRITTEN,
            ));
        };
        let takeover = Takeover::new(verdict.registry(), &plan, &root);
        if takeover.targets.is_empty() {
            bail!(
                "the tree has no generated header to take over; `spvreg generate --out DIR` makes a whole new one"
            );
        }
        let verdict = with_kept_files(&verdict, &location, &takeover.keep, &mut sources)?;
        if verdict.has_errors() {
            return Err(console.refuse(&sources, verdict.findings(), UNWRITTEN));
        }
        takeover.state(&mut draft, file, &verdict)?;
        list_changes_of_meaning(&plan, &takeover, &location, console)?;

        let mut written = ledger::read(&root)?.unwrap_or_default();
        written.0.extend(takeover.ledger.0.clone());
        // The manifest comes last, since it is what marks the tree as adopted.
        transaction.stage(&root.join(ledger::FILE_NAME), &written.text())?;
        let mut names = name;
        if let Some(text) = annotated_for_reuse(&root, verdict.registry())? {
            transaction.stage(&root.join(REUSE_FILE), &text)?;
            names += &format!(" and {REUSE_FILE}");
        }
        format!(
            "wrote {names}; spvreg now generates {} of the targets {}",
            count(takeover.ledger.0.len(), "file"),
            join(&takeover.targets, ", ")
        )
    };

    if args.dry_run {
        console.print(&draft.sources[file].saved_form());
    } else {
        editing::save(transaction, &draft.changes())?;
        console.say(outcome);
        console.print(RECIPE);
    }
    Ok(())
}

fn with_kept_files(
    verdict: &Verdict,
    location: &Location,
    keep: &[String],
    sources: &mut Sources,
) -> Result<Verdict> {
    let mut input = verdict.registry().input.clone();
    input.kept = disk::load_kept(location, &location.manifest_folder, keep, sources)?;
    Ok(check::check(sources, &input))
}

/// Brings the record of known faults up to date. Returns the end of a sentence that says so.
fn follow_upstream(
    draft: &mut Draft,
    file: FileId,
    verdict: &Verdict,
    location: &Location,
) -> Result<String> {
    if verdict.registry().manifest.faults_at_adoption.is_none() {
        adopt::record_faults(draft, file, verdict)?;
        return Ok(", and now records its known faults too".into());
    }
    let Some(upstream) = location.upstream() else {
        return Ok(String::new());
    };
    let (mut sources, keep) = (Sources::default(), &verdict.registry().input.defaults.keep);
    let published = check::load(&upstream, &[], &mut sources)?;
    let published = with_kept_files(&published, &upstream, keep, &mut sources)?.lenient();
    Ok(
        match adopt::record_merged_faults(draft, file, &published)? {
            0 => String::new(),
            number => format!(
                ", and now records {} that upstream has published",
                count(number, "fault")
            ),
        },
    )
}

/// Files with one change share a line.
fn list_changes_of_meaning(
    plan: &Plan,
    takeover: &Takeover,
    location: &Location,
    console: &mut Console,
) -> Result<()> {
    let mut files_by_change: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for file in plan
        .files
        .iter()
        .filter(|it| takeover.ledger.0.contains_key(&it.path))
    {
        let path = location.manifest_folder.join(&file.path);
        let Some(old) = location.text(&path)? else {
            continue;
        };
        for change in replaced::changes_of_meaning(&path, &old, &file.text) {
            files_by_change
                .entry(change)
                .or_default()
                .extend(file.path.rsplit('/').next());
        }
    }
    if !files_by_change.is_empty() {
        console.say(
            "beside their layout and comments, `spvreg generate` will change this in the headers:",
        );
    }
    let lines = files_by_change
        .iter()
        .map(|(change, files)| format!("  {}: {change}", join(files, ", ")));
    BTreeSet::from_iter(lines)
        .iter()
        .for_each(|line| console.say(line));
    Ok(())
}

/// The new text of REUSE.toml, if the tree has one that does not cover our files yet.
fn annotated_for_reuse(root: &Path, registry: &Registry) -> Result<Option<String>> {
    let bytes = disk::read_bytes(&root.join(REUSE_FILE), limits::FILE_BYTES)?;
    let text = bytes.and_then(|bytes| String::from_utf8(bytes).ok());
    let text = text.filter(|text| !text.contains(ledger::FILE_NAME));
    Ok(text
        .zip(adopt::reuse_annotation(registry))
        .map(|(text, table)| match text.contains("\r\n") {
            true => text + &table.replace('\n', "\r\n"),
            false => text + &table,
        }))
}

fn is_adopted(registry: &Registry) -> Result<bool> {
    let Some(source) = registry
        .input
        .base
        .manifest
        .map(|file| &registry.sources[file])
    else {
        return Ok(false);
    };
    let has_defaults = crate::json::parse(source).is_ok_and(|tree| tree.get("generate").is_some());
    if has_defaults && !registry.input.is_adopted {
        bail!(
            "{} has a `generate` of its own, which `adopt` would replace; delete that key first",
            source.name
        );
    }
    Ok(has_defaults)
}
