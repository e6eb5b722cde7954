//! `spvreg adopt`: a manifest by which spvreg takes over from Khronos' scripts, and from no more.

use std::collections::BTreeSet;
use std::path::Path;

use super::Draft;
use crate::base::error::Result;
use crate::base::source::FileId;
use crate::check::{OldFindings, Verdict};
use crate::diagnostic::catalogue::KEPT_BUILD_FILE;
use crate::diagnostic::{Finding, Outputs, Severity};
use crate::disk::ledger::{self, Ledger};
use crate::disk::{self};
use crate::generate::Plan;
use crate::json::path::OldList;
use crate::json::{self, Node};
use crate::model::manifest;
use crate::model::manifest::Waiver;
use crate::model::notice::{COPYRIGHT_TAG, LICENSE_TAG, notice};
use crate::model::registry::{Edition, Registry};

pub struct Takeover {
    /// The targets that have a file in the tree already.
    pub targets: BTreeSet<String>,
    /// The outputs of those targets that stay as they are, or that the tree does without.
    pub keep: Vec<String>,
    /// The files that are spvreg's from now on.
    pub ledger: Ledger,
}

impl Takeover {
    /// `plan` has the outputs of all targets.
    pub fn new(registry: &Registry, plan: &Plan, root: &Path) -> Self {
        let current = registry.current().output_folder();
        let sets = registry.current().sets().map(|(set, _)| set);
        let hand_kept = sets.filter(|set| registry.manifest.hand_kept_sets.contains(&set.name));
        let hand_kept = BTreeSet::from_iter(hand_kept.map(|set| current.clone() + &set.header));
        let rendered = plan.files.iter().filter(|file| {
            file.source.is_none() && !file.output.on_request && file.path.starts_with(&current)
        });
        // A header that should be kept by hand and is not there is better generated than missed.
        let (taken, left): (Vec<_>, Vec<_>) = rendered.partition(|file| {
            disk::exists(&root.join(&file.path)) != hand_kept.contains(&file.path)
        });
        let present = taken.iter().filter(|file| !hand_kept.contains(&file.path));
        let targets: BTreeSet<String> = present.map(|file| file.target.to_owned()).collect();
        let frozen = registry.editions.iter().filter(|it| it.is_frozen());
        let mut keep = Vec::from_iter(frozen.map(Edition::output_folder));
        for file in left {
            if targets.contains(&file.target) || disk::exists(&root.join(&file.path)) {
                keep.push(file.path.clone());
            }
        }
        let taken = taken.iter().filter(|file| targets.contains(&file.target));
        let ledger = taken.map(|file| (file.path.clone(), file.target.clone()));
        Self {
            ledger: Ledger(ledger.collect()),
            keep,
            targets,
        }
    }

    /// Writes the takeover into the manifest. `verdict` must include the check of the kept files.
    pub fn state(&self, draft: &mut Draft, manifest: FileId, verdict: &Verdict) -> Result<()> {
        let targets = Node::array(self.targets.iter().map(Node::string));
        let generate = Node::object()
            .with("out", Node::string("."))
            .with("targets", targets)
            .with("keep", Node::array(self.keep.iter().map(Node::string)));
        draft.state(manifest, &["generate"], generate, OldList::IsReplaced)?;
        // A header that a build file lacks already is waived, so that the next is seen.
        let findings = verdict.findings().iter();
        let unlisted = findings.filter(|it| it.rule == &KEPT_BUILD_FILE);
        let waivers =
            unlisted.filter_map(|it| Waiver::of(it, "not listed when the tree was adopted"));
        let waivers = Node::array(waivers.map(|waiver| waiver.to_json()));
        if !waivers.items().is_empty() {
            draft.state(manifest, &["waivers"], waivers, OldList::Grows)?;
        }
        record_faults(draft, manifest, verdict)
    }
}

/// Records the tree's known faults, each under its entry's full name.
pub fn record_faults(draft: &mut Draft, manifest: FileId, verdict: &Verdict) -> Result<()> {
    let known = verdict.findings().iter().filter(|it| it.detail.is_known);
    record(draft, manifest, known, verdict.registry())
}

/// Records each fault of the tree that `upstream` has too, and that still allows sound outputs.
/// Returns how many there are.
pub fn record_merged_faults(
    draft: &mut Draft,
    manifest: FileId,
    upstream: &Verdict,
) -> Result<usize> {
    let mut recorded = Vec::new();
    // An error keeps later rules from running, so one round may not see all.
    loop {
        let (verdict, registry) = (draft.verdict(), upstream.registry());
        let mut published =
            OldFindings::new(upstream.findings(), &registry.sources, verdict.registry());
        let faults = verdict.findings().iter().filter(|finding| {
            finding.outputs == Outputs::Sound
                && finding.severity != Severity::Note
                && !finding.detail.is_known
                && !published.is_new(finding, &draft.sources)
                && !recorded.contains(&finding.fingerprint())
        });
        let faults = Vec::from_iter(faults);
        if faults.is_empty() {
            return Ok(recorded.len());
        }
        recorded.extend(faults.iter().map(|it| it.fingerprint()));
        record(draft, manifest, faults, registry)?;
    }
}

/// `facts` is a registry whose known faults give the reasons.
fn record<'f>(
    draft: &mut Draft,
    manifest: FileId,
    findings: impl IntoIterator<Item = &'f Finding>,
    facts: &Registry,
) -> Result<()> {
    let mut faults = Vec::new();
    for finding in findings {
        let covering = finding.waived_by(&facts.manifest.known_faults, &draft.sources);
        let (text, reason) = covering.first().map_or((None, "published upstream"), |it| {
            (it.text.clone(), &it.reason)
        });
        let fault = Waiver::of(finding, reason).map(|fault| Waiver { text, ..fault });
        faults.extend(fault.filter(|fault| !faults.contains(fault)));
    }
    let faults = Node::array(faults.iter().map(Waiver::to_json));
    draft.state(manifest, &["faults_at_adoption"], faults, OldList::Grows)
}

/// The table for REUSE.toml that gives core's copyright and licence to the files that `adopt` and
/// `review` write, which can hold no comment.
pub fn reuse_annotation(registry: &Registry) -> Option<String> {
    let copyright = &registry.current().core().merged.copyright;
    let lines = notice(copyright, &registry.manifest.core);
    let value = |tag| {
        let (_, rest) = lines.iter().find_map(|line| line.split_once(tag))?;
        Some(json::quote(rest.trim()))
    };
    let parts = format!("{}/**", manifest::PARTS_FOLDER);
    let paths = [manifest::FILE_NAME, &parts, ledger::FILE_NAME].map(json::quote);
    Some(format!(
        "\n[[annotations]]\npath = [{}]\nSPDX-FileCopyrightText = {}\nSPDX-License-Identifier = {}\n",
        paths.join(", "),
        value(COPYRIGHT_TAG)?,
        value(LICENSE_TAG)?
    ))
}
