//! `spvreg adopt`: a manifest by which spvreg takes over from Khronos' scripts, and from no more.

use std::collections::BTreeSet;
use std::path::Path;

use super::Draft;
use crate::base::error::Result;
use crate::base::source::FileId;
use crate::check::{OldFindings, Verdict};
use crate::diagnostic::catalogue::KEPT_BUILD_FILE;
use crate::diagnostic::{Finding, Harm, Severity};
use crate::disk::{
    self,
    ledger::{self, Ledger},
};
use crate::generate::Plan;
use crate::json::path::OldList;
use crate::json::{self, Node};
use crate::model::input::CURRENT;
use crate::model::manifest::{self, Waiver, WaiverIndex};
use crate::model::notice::{COPYRIGHT_TAG, LICENSE_TAG, notice};
use crate::model::registry::Registry;

pub struct Takeover {
    /// Those that have a file in the tree already.
    pub targets: BTreeSet<String>,
    /// Their outputs that stay as they are, or that the tree does without.
    pub keep: Vec<String>,
    /// The files that are spvreg's from now on.
    pub ledger: Ledger,
}

impl Takeover {
    /// `plan` has the outputs of all targets.
    pub fn new(registry: &Registry, plan: &Plan, root: &Path) -> Self {
        let folder = |edition: &str| format!("include/spirv/{edition}/");
        let current = folder(CURRENT);
        let hand_kept = registry
            .current()
            .sets()
            .filter(|(set, _)| registry.manifest.hand_kept_sets.contains(&set.name));
        let hand_kept: BTreeSet<String> = hand_kept
            .map(|(set, _)| format!("{current}{}", set.header))
            .collect();
        let rendered = plan.files.iter().filter(|file| {
            file.source.is_none() && !file.is_on_request && file.path.starts_with(&current)
        });
        // A header that should be kept by hand and is not there is better generated than missed.
        let (taken, left): (Vec<_>, Vec<_>) = rendered.partition(|file| {
            disk::exists(&root.join(&file.path)) != hand_kept.contains(&file.path)
        });
        let present = taken.iter().filter(|file| !hand_kept.contains(&file.path));
        let targets: BTreeSet<String> = present.map(|file| file.target.to_owned()).collect();
        let frozen = registry
            .editions
            .iter()
            .filter(|edition| edition.is_frozen())
            .map(|edition| folder(&edition.name));
        let left = left
            .into_iter()
            .filter(|file| targets.contains(&file.target) || disk::exists(&root.join(&file.path)))
            .map(|file| file.path.clone());
        Self {
            keep: frozen.chain(left).collect(),
            ledger: Ledger(
                taken
                    .iter()
                    .filter(|file| targets.contains(&file.target))
                    .map(|file| (file.path.clone(), file.target.to_owned()))
                    .collect(),
            ),
            targets,
        }
    }

    /// Writes it into the manifest. `verdict` is that on the tree with its kept files.
    pub fn state(&self, draft: &mut Draft, manifest: FileId, verdict: &Verdict) -> Result<()> {
        let generate = Node::from_members([
            ("out", Node::string(".")),
            (
                "targets",
                Node::array(self.targets.iter().map(Node::string)),
            ),
            ("keep", Node::array(self.keep.iter().map(Node::string))),
        ]);
        draft.state(manifest, &["generate"], generate, OldList::IsReplaced)?;
        // A header that a build file lacks already is waived, so that the next is seen.
        let unlisted = verdict
            .findings()
            .iter()
            .filter(|it| it.rule == &KEPT_BUILD_FILE);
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
    let known = verdict
        .findings()
        .iter()
        .filter(|finding| finding.detail.is_known);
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
            finding.harm == Harm::None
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
    let known = WaiverIndex::new(&facts.manifest.known_faults);
    let mut faults = Vec::new();
    for finding in findings {
        let covering = known.covering(finding, &draft.sources);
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
    let lines = notice(
        &registry.current().core().merged.copyright,
        &registry.manifest.core,
    );
    let value = |tag| {
        lines
            .iter()
            .find_map(|line| Some(json::quote(line.split_once(tag)?.1.trim())))
    };
    let paths = [
        manifest::FILE_NAME,
        &format!("{}/**", manifest::PARTS_FOLDER),
        ledger::FILE_NAME,
    ]
    .map(json::quote);
    Some(format!(
        "\n[[annotations]]\npath = [{}]\nSPDX-FileCopyrightText = {}\nSPDX-License-Identifier = {}\n",
        paths.join(", "),
        value(COPYRIGHT_TAG)?,
        value(LICENSE_TAG)?
    ))
}
