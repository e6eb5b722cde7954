//! A registry that is being edited in memory.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::edit::{self, Edit};
use crate::base::error::{Result, bail};
use crate::base::paths::Slashed;
use crate::base::source::{FileId, Source, Sources};
use crate::check::{self, OldFindings, Verdict};
use crate::diagnostic::Finding;
use crate::disk;
use crate::json::Node;
use crate::json::path::{self, OldList};
use crate::model::input::{Input, Layer};
use crate::model::manifest;
use crate::model::registry::{Registry, link};

pub const EMPTY_MANIFEST: [&str; 3] = ["{", r#"  "format" : 1"#, "}"];

pub struct Draft {
    /// The registry's files, and any that the edit reads.
    pub sources: Sources,
    /// What was guessed or left out, a line each.
    pub caveats: Vec<String>,
    /// What was done, a line each.
    pub remarks: Vec<String>,
    /// Findings that `check` does not make, and that fail nothing.
    pub advice: Vec<Finding>,
    /// Something that was asked for is left out, so that the run fails though the rest is written.
    pub is_incomplete: bool,
    input: Input,
    /// Linked when it is first asked for after an edit.
    registry: OnceCell<Arc<Registry>>,
    /// Each file that was touched, as it was saved; `None` if it is new.
    originals: BTreeMap<FileId, Option<String>>,
    /// The findings before the edit, and the texts that they point into.
    before: (Vec<Finding>, Sources),
}

/// A file that differs from the one on the disk.
pub struct Changed<'a> {
    pub source: &'a Source,
    /// `None` if the file is new.
    pub original: Option<&'a str>,
}

impl Draft {
    pub fn new(verdict: &Verdict) -> Self {
        Self {
            sources: verdict.registry().sources.clone(),
            caveats: Vec::new(),
            remarks: Vec::new(),
            advice: Vec::new(),
            is_incomplete: false,
            input: verdict.registry().input.clone(),
            originals: BTreeMap::new(),
            before: (
                verdict.findings().to_vec(),
                verdict.registry().sources.clone(),
            ),
            registry: verdict.shared_registry().into(),
        }
    }

    /// As it is after the edits so far.
    pub fn registry(&self) -> &Registry {
        self.linked()
    }

    /// A clone stays as it is through later edits.
    pub fn shared_registry(&self) -> Arc<Registry> {
        self.linked().clone()
    }

    fn linked(&self) -> &Arc<Registry> {
        let link = || link(&self.sources, &self.input).0.into();
        self.registry.get_or_init(link)
    }

    /// Runs the rules, which an edit alone does not.
    pub fn verdict(&self) -> Verdict {
        check::check(&self.sources, &self.input)
    }

    /// Applies edits that do not overlap.
    pub fn apply(&mut self, edits: Vec<Edit>) -> Result<()> {
        if edits.is_empty() {
            return Ok(());
        }
        let mut by_file: BTreeMap<FileId, Vec<Edit>> = BTreeMap::new();
        edits
            .into_iter()
            .for_each(|edit| by_file.entry(edit.span.file).or_default().push(edit));
        for (file, edits) in by_file {
            let source = &self.sources[file];
            if source.path.is_none() {
                bail!(
                    "this would change {}, which is built in; name a registry with --registry DIR",
                    source.name
                );
            }
            self.originals
                .entry(file)
                .or_insert_with(|| Some(source.saved_form()));
            let text = edit::apply(&source.text, edits);
            self.sources.replace_text(file, text);
        }
        self.registry.take();
        Ok(())
    }

    /// Sets a value in a manifest.
    pub fn state(
        &mut self,
        file: FileId,
        keys: &[&str],
        value: Node,
        old_list: OldList,
    ) -> Result<()> {
        match path::set(&self.sources, file, keys, value, old_list) {
            Some(edit) => self.apply(vec![edit]),
            None => bail!(
                "cannot edit {}, as it is no manifest",
                self.sources[file].name
            ),
        }
    }

    /// The registry's own manifest, which is made in this folder if there is none.
    pub fn manifest(&mut self, folder: &Path) -> Result<FileId> {
        let register = |layer: &mut Layer, file| layer.manifest = Some(file);
        match self.input.base.manifest {
            Some(file) => Ok(file),
            None => self.create(
                folder.join(manifest::FILE_NAME),
                EMPTY_MANIFEST.join("\n") + "\n",
                false,
                register,
            ),
        }
    }

    /// Makes a file, which `register` gives its part in the registry itself or in a new overlay.
    pub fn create(
        &mut self,
        path: PathBuf,
        text: String,
        is_private: bool,
        register: impl FnOnce(&mut Layer, FileId),
    ) -> Result<FileId> {
        if disk::exists(&path) {
            bail!(
                "{} is in the way, and is not read as a part of the registry",
                path.slashed()
            );
        }
        let name = disk::shown(&path);
        let file = self.sources.add(name, Some(path), text.into());
        if is_private {
            let mut layer = Layer::default();
            register(&mut layer, file);
            self.input.overlays.push(layer);
        } else {
            register(&mut self.input.base, file);
        }
        self.originals.insert(file, None);
        self.registry.take();
        Ok(file)
    }

    /// What was wrong before the edit. Their spans point into the old texts.
    pub fn old_findings(&self) -> &[Finding] {
        &self.before.0
    }

    /// What is wrong now and was not before.
    pub fn new_findings(&self) -> Vec<Finding> {
        new_in(&self.verdict(), &self.before.0, &self.before.1)
    }

    /// An error that the registry has now, and had not `before`, for whoever loads only the
    /// overlays that its manifest names.
    pub fn new_error_without_given_overlays(&self, before: &Registry) -> Option<Finding> {
        let kept = self.input.defaults.overlays.len();
        if self.input.overlays.len() <= kept {
            return None;
        }
        let check = |sources: &Sources, input: &Input| {
            let mut input = input.clone();
            input.overlays.truncate(kept);
            check::check(sources, &input)
        };
        let (old, new) = (
            check(&before.sources, &before.input),
            check(&self.sources, &self.input),
        );
        new_in(&new, old.findings(), &before.sources)
            .into_iter()
            .find(Finding::is_error)
    }

    /// In the order to write them in. The grammars come last: a command that was cut short sees its
    /// work as done once they have it.
    pub fn changes(&self) -> Vec<Changed<'_>> {
        let grammars = self.input.layers().flat_map(|layer| &layer.grammars);
        let grammars = Vec::from_iter(grammars.map(|grammar| grammar.file));
        let mut touched = Vec::from_iter(&self.originals);
        touched.sort_by_key(|(file, _)| grammars.contains(file));
        let touched = touched.into_iter().map(|(file, original)| Changed {
            source: &self.sources[*file],
            original: original.as_deref(),
        });
        touched
            .filter(|file| file.original != Some(&file.source.saved_form()))
            .collect()
    }
}

fn new_in(verdict: &Verdict, old: &[Finding], old_sources: &Sources) -> Vec<Finding> {
    let registry = verdict.registry();
    let mut old = OldFindings::new(old, old_sources, registry);
    let findings = verdict.findings().iter();
    findings
        .filter(|it| old.is_new(it, &registry.sources))
        .cloned()
        .collect()
}
