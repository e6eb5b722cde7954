//! `spvreg adopt`.

use clap::Args;

use super::args::Input;
use super::{Console, Outcome, editing};
use crate::author::Draft;
use crate::author::adopt::{self, Takeover};
use crate::base::error::{Result, bail};
use crate::base::paths::Slashed;
use crate::base::source::Sources;
use crate::base::text::{count, join};
use crate::check::{self, Checked};

use crate::disk::{self, Transaction, ledger};
use crate::generate::{self, Options};
use crate::model::input::Origin;

/// The step of docs/ci.md's workflow that an adopted tree needs.
const RECIPE: &str = "\
# Run `spvreg generate`, and commit its changes with registry.json and .spvreg-outputs.
# Then, in CI, on a checkout with its history and with BASE the branch that a change is for:
spvreg review \"origin/$BASE\" --format github
# It includes `spvreg check --deny warnings` and `spvreg generate --check`.
";

const UNWRITTEN: &str = "nothing is written";

#[derive(Args)]
pub struct Adopt {
    /// Write nothing; print the manifest
    #[arg(long)]
    pub dry_run: bool,
    #[command(flatten)]
    pub input: Input,
}

pub fn run(args: Adopt, console: &mut Console) -> Result<Outcome> {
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

    let Some(registry) = verdict.checked() else {
        return Ok(console.refuse(&sources, verdict.findings(), UNWRITTEN));
    };
    let mut draft = Draft::new(&verdict);
    let file = draft.manifest(&root)?;
    let outcome = if !is_adopted(&registry)? {
        let options = Options {
            out: root.clone(),
            may_remove: true,
            ..Options::default()
        };
        let takeover = match generate::plan(&verdict, &options, &mut sources)? {
            (Some(plan), _) => Takeover::new(&registry, &plan, &root),
            (None, findings) => return Ok(console.refuse(&sources, &findings, UNWRITTEN)),
        };
        if takeover.targets.is_empty() {
            bail!(
                "the tree has no generated header to take over; `spvreg generate --out DIR` makes a whole new one"
            );
        }
        let mut input = registry.input.clone();
        input.kept = disk::load_kept(&location, &root, &takeover.keep, &mut sources)?;
        let verdict = check::check(&sources, &input);
        if verdict.has_errors() {
            return Ok(console.refuse(&sources, verdict.findings(), UNWRITTEN));
        }
        takeover.state(&mut draft, file, &verdict)?;
        let mut written = ledger::read(&root)?.unwrap_or_default();
        written.0.extend(takeover.ledger.0.clone());
        // The manifest comes last, since it is what marks the tree as adopted.
        transaction.stage(&root.join(ledger::FILE_NAME), &written.text())?;
        format!(
            "wrote {}; spvreg now generates {} of the targets {}",
            draft.sources[file].name,
            count(takeover.ledger.0.len(), "file"),
            join(&takeover.targets, ", ")
        )
    } else if registry.manifest.faults_at_adoption.is_none() {
        adopt::record_faults(&mut draft, file, &verdict)?;
        format!(
            "{} adopts this tree already, and now records its known faults too",
            draft.sources[file].name
        )
    } else {
        format!("{} adopts this tree already", draft.sources[file].name)
    };
    if args.dry_run {
        console.print(&draft.sources[file].saved_form());
    } else {
        editing::save(transaction, &draft.changes())?;
        console.say(outcome);
        console.print(RECIPE);
    }
    Ok(Outcome::Fine)
}

fn is_adopted(registry: &Checked) -> Result<bool> {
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
