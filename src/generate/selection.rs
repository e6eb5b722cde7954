//! Which targets a run of the command is about, and which of the user's templates none uses.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::Targets;
use super::plan::{Plan, Request};
use crate::base::error::{Result, bail};
use crate::base::paths::Slashed;
use crate::base::source::{FileId, Source};
use crate::base::text::{advise_choice, clip, join};
use crate::diagnostic::catalogue::UNUSED_INPUT;
use crate::diagnostic::{Finding, Scope};
use crate::disk::ledger;
use crate::model::input::Input;
use crate::model::manifest::is_kept;
use crate::model::manifest::words::{CrateName, CrateVersion};
use crate::{disk, json};

/// What a run asks for. The manifest has the default for each part that is left empty.
#[derive(Default)]
pub struct Options {
    pub out: PathBuf,
    pub templates: Option<PathBuf>,
    pub targets: Vec<String>,
    /// The files of a target that the run has no templates for may be removed.
    pub may_remove: bool,
    pub crate_name: Option<CrateName>,
    pub crate_version: Option<CrateVersion>,
}

impl Targets<'_> {
    /// What a run writes into `out`: the `named` targets, or else all that the manifest and the
    /// folder's list of outputs ask for.
    pub fn request(&self, input: &Input, options: &Options) -> Result<Request> {
        let (defaults, out, named) = (&input.defaults, &options.out, &options.targets);
        let is_partial = !named.is_empty();
        let mut targets = self.select(if is_partial { named } else { &defaults.targets })?;
        let mut written = ledger::read(out)?.unwrap_or_default();
        written.0.retain(|path, _| disk::exists(&out.join(path)));
        // A full run also answers for each target that has written here, so that none goes stale.
        for (path, target) in written.0.iter().filter(|_| !is_partial) {
            if self.by_name.contains_key(target.as_str()) {
                targets.push(target.clone());
            } else if !options.may_remove {
                bail!(
                    "{} was made by the target `{target}`, which this run lacks; pass the --templates that has it, \
                     or --force to remove its files",
                    out.join(path).slashed()
                );
            }
        }
        // `generate.keep` and `generate.also` apply only to the manifest's own output folder.
        let is_out = |own: &PathBuf| own == out || disk::is_same_file(own, out);
        let is_own_folder = defaults.out.as_ref().is_some_and(is_out);
        let kept = defaults.keep.iter().filter(|_| is_own_folder);
        let requested = defaults.also.iter().cloned().chain(written.0.into_keys());
        let crate_version = options.crate_version.clone();
        Ok(Request {
            out: out.clone(),
            targets,
            is_partial,
            kept: kept.cloned().collect(),
            requested: (is_own_folder && input.is_adopted).then(|| requested.collect()),
            crate_name: options.crate_name.clone().or(defaults.crate_name.clone()),
            crate_version: crate_version.or(defaults.crate_version.clone()),
        })
    }

    /// The named targets, or the default ones if none is named.
    fn select(&self, names: &[String]) -> Result<Vec<String>> {
        if let Some(unknown) = names
            .iter()
            .find(|it| !self.by_name.contains_key(it.as_str()))
        {
            let advice = advise_choice(unknown, self.by_name.keys().copied());
            bail!("there is no target `{unknown}`; {advice}");
        } else if !names.is_empty() {
            return Ok(names.to_vec());
        }
        let defaults = self.by_name.iter().filter(|it| it.1.default != Some(false));
        Ok(defaults.map(|(name, _)| name.to_string()).collect())
    }

    /// A finding for each of the user's files that no target.json names and no template includes.
    pub fn unused_templates(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (name, file) in self
            .files
            .iter()
            .filter(|it| self.sources[*it.1].path.is_some())
        {
            let (folder, file_name) = name.split_once('/').unwrap_or(("", name));
            let target = self.by_name.get(folder);
            let outputs = target.into_iter().flat_map(|target| &target.outputs);
            let mut patterns = outputs.filter_map(|output| output.template.as_deref());
            let includes_it =
                |other: &FileId| other != file && self.sources[*other].text.contains(name);
            let is_used = patterns.any(|pattern| fits(pattern, file_name))
                || self.files.values().any(includes_it);
            if is_used || (target.is_some() && !name.ends_with(".tera")) || name.ends_with(".md") {
                continue;
            }
            let unused = |why: &str| {
                let message = format!("the template {name} is not used: {why}");
                UNUSED_INPUT.at(self.sources[*file].head(), message)
            };
            let finding = match target {
                Some(_) => unused("no target.json names it and no template includes it")
                    .help("correct its name, or delete it"),
                None => unused("its folder has no target.json").help(format!(
                    "add one, or name the folder for the target that it changes: {}",
                    join(self.by_name.keys(), ", ")
                )),
            };
            findings.push(finding.entry(Scope::default().other(name)));
        }
        findings
    }
}

impl Plan {
    /// A finding for each item of `generate.keep` that is no output, and no folder of outputs.
    pub fn unused_keeps(&self, manifest: &Source) -> Vec<Finding> {
        let is_unused = |kept: &&String| {
            let kept = std::slice::from_ref(*kept);
            !self.others.iter().any(|file| is_kept(kept, &file.path))
        };
        let report = |kept: &String| {
            let start = manifest.text.find(&json::quote(kept)).unwrap_or(0);
            let message = format!("`generate.keep` names `{}`, which is no output", clip(kept));
            let paths = self.others.iter().chain(&self.files).map(|it| &*it.path);
            UNUSED_INPUT
                .at(manifest.char_at(start), message)
                .entry(Scope::default().other(kept))
                .help(advise_choice(kept, BTreeSet::from_iter(paths)))
        };
        let kept = self.request.kept.iter();
        kept.filter(is_unused).map(report).collect()
    }
}

/// Whether the name can come of a pattern with `{placeholders}`.
fn fits(pattern: &str, name: &str) -> bool {
    match (pattern.split_once('{'), pattern.rsplit_once('}')) {
        (Some((start, _)), Some((_, end))) => name.starts_with(start) && name.ends_with(end),
        _ => pattern == name,
    }
}
