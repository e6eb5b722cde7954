//! Which targets a run of the command is about, and which of the user's templates none uses.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::plan::{Plan, Request};
use super::{Targets, target};
use crate::base::error::{Result, bail};
use crate::base::paths::Slashed;
use crate::base::source::Source;
use crate::base::text::{advise_choice, clip, join};
use crate::diagnostic::catalogue::UNUSED_INPUT;
use crate::diagnostic::{Finding, Scope};
use crate::disk;
use crate::disk::ledger::{self, Ledger};
use crate::json;
use crate::model::input::Input;
use crate::model::manifest::is_kept;
use crate::model::manifest::words::{CrateName, CrateVersion};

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

impl<'a> Targets<'a> {
    /// What a run writes into `out`: the `named` targets, or else all that the manifest and the
    /// folder's list of outputs ask for.
    pub fn request(&self, input: &Input, options: &Options) -> Result<Request> {
        let (defaults, out, named) = (&input.defaults, &options.out, &options.targets);
        let is_partial = !named.is_empty();
        let mut targets = self.select(if is_partial { named } else { &defaults.targets })?;
        let mut written = ledger::read(out)?.unwrap_or_default();
        written.0.retain(|path, _| disk::exists(&out.join(path)));
        if !is_partial {
            targets.extend(self.written_before(&written, out, options.may_remove)?);
        }
        // What is kept by hand is in the manifest's own output folder.
        let is_own_folder = defaults
            .out
            .as_ref()
            .is_some_and(|own| own == out || disk::is_same_file(own, out));
        let requested = || {
            defaults
                .also
                .iter()
                .cloned()
                .chain(written.0.into_keys())
                .collect()
        };
        Ok(Request {
            out: out.clone(),
            targets: targets.into_iter().map(str::to_owned).collect(),
            is_partial,
            kept: if is_own_folder {
                defaults.keep.clone()
            } else {
                Vec::new()
            },
            requested: (is_own_folder && input.is_adopted).then(requested),
            crate_name: options.crate_name.clone().or(defaults.crate_name.clone()),
            crate_version: options
                .crate_version
                .clone()
                .or(defaults.crate_version.clone()),
        })
    }

    /// The named targets, or the default ones if none is named.
    fn select(&self, names: &[String]) -> Result<Vec<&'a str>> {
        if let Some(unknown) = names
            .iter()
            .find(|name| !self.by_name.contains_key(name.as_str()))
        {
            bail!(
                "there is no target `{unknown}`; {}",
                advise_choice(unknown, self.by_name.keys().copied())
            );
        }
        let mut selected = Vec::new();
        for (&name, target) in &self.by_name {
            if names.iter().any(|named| named == name)
                || (names.is_empty() && target.default != Some(false))
            {
                selected.push(name);
            }
        }
        Ok(selected)
    }

    /// The targets of which `out` still holds files. A run answers for these too, so that none goes stale.
    /// One that this run has no templates for is an error, unless its files may be removed.
    fn written_before(
        &self,
        ledger: &Ledger,
        out: &Path,
        may_remove: bool,
    ) -> Result<Vec<&'a str>> {
        let (mut known, mut seen) = (Vec::new(), BTreeSet::new());
        for (path, target) in &ledger.0 {
            if !seen.insert(target) {
                continue;
            }
            match self.by_name.get_key_value(target.as_str()) {
                Some((name, _)) => known.push(*name),
                None if may_remove => {}
                None => bail!(
                    "{} was made by the target `{target}`, which this run lacks; pass the --templates that has it, \
                     or --force to remove its files",
                    out.join(path).slashed()
                ),
            }
        }
        Ok(known)
    }

    /// Of the user's files, those that no target.json names and no template includes.
    pub fn unused_templates(&self) -> Vec<Finding> {
        let is_users = |file: &crate::base::source::FileId| self.sources[*file].path.is_some();
        let mut findings = Vec::new();
        for (name, file) in self.files.iter().filter(|(_, file)| is_users(file)) {
            let (folder, file_name) = name.split_once('/').unwrap_or(("", name));
            let target = self.by_name.get(folder);
            let outputs = target.into_iter().flat_map(|target| &target.outputs);
            let is_used = (file_name == target::FILE_NAME && target.is_some())
                || outputs
                    .filter_map(|output| output.template.as_deref())
                    .any(|pattern| fits(pattern, file_name))
                || self.files.values().any(|other| {
                    other != file && self.sources[*other].text.contains(name.as_str())
                });
            if is_used || (target.is_some() && !name.ends_with(".tera")) || name.ends_with(".md") {
                continue;
            }
            let (why, help) = match target {
                Some(_) => (
                    "no target.json names it and no template includes it",
                    "correct its name, or delete it".to_owned(),
                ),
                None => (
                    "its folder has no target.json",
                    format!(
                        "add one, or name the folder for the target that it changes: {}",
                        join(self.by_name.keys(), ", ")
                    ),
                ),
            };
            let finding = UNUSED_INPUT.at(
                self.sources[*file].char_at(0),
                format!("the template {name} is not used: {why}"),
            );
            findings.push(finding.entry(Scope::default().other(name)).help(help));
        }
        findings
    }
}

impl Plan {
    /// The items of `generate.keep` that are no output and hold none.
    pub fn unused_keeps(&self, manifest: &Source) -> Vec<Finding> {
        let is_used = |kept: &&String| {
            self.other_paths
                .iter()
                .any(|path| is_kept(std::slice::from_ref(kept), path))
        };
        let report = |kept: &String| {
            let start = manifest.text.find(&json::quote(kept)).unwrap_or(0);
            let message = format!("`generate.keep` names `{}`, which is no output", clip(kept));
            let help = advise_choice(
                kept,
                self.other_paths
                    .iter()
                    .chain(self.files.iter().map(|file| &file.path))
                    .map(String::as_str)
                    .collect::<BTreeSet<_>>(),
            );
            UNUSED_INPUT
                .at(manifest.char_at(start), message)
                .entry(Scope::default().other(kept))
                .help(help)
        };
        self.request
            .kept
            .iter()
            .filter(|kept| !is_used(kept))
            .map(report)
            .collect()
    }
}

/// Whether the name can come of a pattern with `{placeholders}`.
fn fits(pattern: &str, name: &str) -> bool {
    match (pattern.split_once('{'), pattern.rsplit_once('}')) {
        (Some((start, _)), Some((_, end))) => name.starts_with(start) && name.ends_with(end),
        _ => pattern == name,
    }
}
