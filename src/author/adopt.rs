//! `spvreg adopt`: a manifest by which spvreg takes over from Khronos' scripts, and from no more.

use std::collections::BTreeSet;
use std::path::Path;

use super::Draft;
use crate::base::error::Result;
use crate::base::source::FileId;
use crate::check::Verdict;
use crate::diagnostic::catalogue::KEPT_BUILD_FILE;
use crate::disk::{self, ledger::Ledger};
use crate::generate::Plan;
use crate::json::Node;
use crate::json::path::OldList;
use crate::model::input::CURRENT;
use crate::model::manifest::{Waiver, WaiverIndex};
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
    let (registry, findings) = (verdict.registry(), verdict.findings());
    let known = WaiverIndex::new(&registry.manifest.known_faults);
    let mut faults = Vec::new();
    for finding in findings.iter().filter(|finding| finding.detail.is_known) {
        let covering = known.covering(finding, &registry.sources);
        let fault = covering.first().and_then(|fault| {
            Some(Waiver {
                text: fault.text.clone(),
                ..Waiver::of(finding, &fault.reason)?
            })
        });
        faults.extend(fault.filter(|fault| !faults.contains(fault)));
    }
    let faults = Node::array(faults.iter().map(Waiver::to_json));
    draft.state(manifest, &["faults_at_adoption"], faults, OldList::Grows)
}
