//! `spvreg adopt`.

use std::path::Path;

use clap::Args;

use super::args::Input;
use super::{Console, Format, Outcome};
use crate::author::adopt::{self, Takeover};
use crate::author::manifest_editor::extended;
use crate::base::error::{Result, bail};
use crate::base::paths::Slashed;
use crate::base::source::Sources;
use crate::base::text::{count, join};
use crate::check::{self, Checked};
use crate::diagnostic::{Finding, report};
use crate::disk::{self, Transaction, ledger};
use crate::generate::{Plan, Request, Targets};
use crate::json::Node;
use crate::model::input::Origin;
use crate::model::manifest;

/// The step of docs/ci.md's workflow that an adopted tree needs.
const RECIPE: &str = "\
# Run `spvreg generate`, and commit its changes with registry.json and .spvreg-outputs.
# Then, in CI, on a checkout with its history and with BASE the branch that a change is for:
spvreg review \"origin/$BASE\" --format github
# It includes `spvreg check --deny warnings` and `spvreg generate --check`.
";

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
    let findings = verdict.findings().to_vec();
    let Some(registry) = verdict.into_checked() else {
        return Ok(refuse(&sources, &findings, console));
    };
    let path = root.join(manifest::FILE_NAME);
    let was_adopted = is_adopted(&registry)?;
    if was_adopted && registry.manifest.faults_at_adoption.is_some() {
        console.say(format_args!("{} adopts this tree already", path.slashed()));
        console.print(RECIPE);
        return Ok(Outcome::Fine);
    } else if was_adopted {
        let mut keys = Node::object();
        keys.set(adopt::RECORD, adopt::record(&registry, &findings));
        let text = extended(&sources, registry.input.base.manifest, &keys);
        if args.dry_run {
            console.print(&text);
            return Ok(Outcome::Fine);
        }
        transaction.stage(&[(&path, text.as_bytes())])?;
        transaction.commit()?;
        console.say(format_args!(
            "{} adopts this tree already, and now records its known faults too",
            path.slashed()
        ));
        console.print(RECIPE);
        return Ok(Outcome::Fine);
    }

    let takeover = match takeover(&registry, &root, &mut sources)? {
        Ok(takeover) => takeover,
        Err(finding) => return Ok(refuse(&sources, &[finding], console)),
    };
    let mut input = registry.input.clone();
    input.kept = disk::load_kept(&location, &root, &takeover.keep, &mut sources)?;
    let verdict = check::check(&sources, &input);
    if verdict.has_errors() {
        return Ok(refuse(&sources, verdict.findings(), console));
    }
    let text = extended(
        &sources,
        registry.input.base.manifest,
        &takeover.keys(&registry, verdict.findings()),
    );
    if args.dry_run {
        console.print(&text);
        return Ok(Outcome::Fine);
    }
    let mut written = ledger::read(&root)?.unwrap_or_default();
    written.0.extend(takeover.ledger.0.clone());
    // The manifest comes last, since it is what marks the tree as adopted.
    transaction.stage(&[
        (&root.join(ledger::FILE_NAME), written.text().as_bytes()),
        (&path, text.as_bytes()),
    ])?;
    transaction.commit()?;
    console.say(format_args!(
        "wrote {}; spvreg now generates {} of the targets {}",
        path.slashed(),
        count(takeover.ledger.0.len(), "file"),
        join(&takeover.targets, ", ")
    ));
    console.print(RECIPE);
    Ok(Outcome::Fine)
}

fn refuse(sources: &Sources, findings: &[Finding], console: &mut Console) -> Outcome {
    console.findings(sources, findings, Format::Human);
    console.say(format_args!(
        "{}; nothing is written",
        report::summary(findings)
    ));
    Outcome::Faulty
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

/// The finding is about a template.
fn takeover(
    registry: &Checked,
    root: &Path,
    sources: &mut Sources,
) -> Result<std::result::Result<Takeover, Finding>> {
    let templates = disk::load_templates(None, sources)?;
    let targets = match Targets::read(sources, &templates) {
        Ok(targets) => targets,
        Err(finding) => return Ok(Err(finding)),
    };
    let request = Request {
        targets: targets.select(&[])?,
        requested: Some(Vec::new()),
        ..Request::default()
    };
    let takeover =
        Plan::new(registry, &targets, &request).map(|plan| Takeover::new(registry, &plan, root));
    if takeover
        .as_ref()
        .is_ok_and(|takeover| takeover.targets.is_empty())
    {
        bail!(
            "the tree has no generated header to take over; `spvreg generate --out DIR` makes a whole new one"
        );
    }
    Ok(takeover)
}
