//! A registry that is being edited in memory.

use std::collections::BTreeMap;
use std::path::PathBuf;

use foldhash::HashSet;

use crate::base::edit::{self, Edit};
use crate::base::error::{Result, bail};
use crate::base::source::{FileId, Source, Sources, Span};
use crate::check::{self, Verdict};
use crate::diagnostic::Finding;
use crate::disk;
use crate::model::input::{Input, Layer};
use crate::model::registry::Registry;

pub struct Draft {
    /// The registry's files, and any that the edit reads.
    pub sources: Sources,
    /// What was guessed or left out, a line each.
    pub caveats: Vec<String>,
    /// What was done, a line each.
    pub remarks: Vec<String>,
    input: Input,
    verdict: Verdict,
    /// Each file that was touched, as it was saved; `None` if it is new.
    originals: BTreeMap<FileId, Option<String>>,
    /// The rules that were broken before the edit, and where those places are now.
    known: Vec<(&'static str, Span)>,
}

/// A file that differs from the one on the disk.
pub struct Changed<'a> {
    pub source: &'a Source,
    /// `None` if the file is new.
    pub original: Option<&'a str>,
}

impl Draft {
    pub fn new(verdict: Verdict) -> Self {
        Self {
            sources: verdict.registry.sources.clone(),
            caveats: Vec::new(),
            remarks: Vec::new(),
            input: verdict.registry.input.clone(),
            originals: BTreeMap::new(),
            known: verdict
                .findings()
                .iter()
                .map(|finding| (finding.rule.name, finding.span))
                .collect(),
            verdict,
        }
    }

    /// As it is after the edits so far.
    pub fn registry(&self) -> &Registry {
        &self.verdict.registry
    }

    /// Applies edits that do not overlap, and reads the registry again.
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
            for (_, span) in self.known.iter_mut().filter(|(_, span)| span.file == file) {
                span.start = shifted(span.start, &edits);
            }
            let text = edit::apply(&source.text, edits);
            self.sources.replace_text(file, text);
        }
        self.verdict = check::check(&self.sources, &self.input);
        Ok(())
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
                path.display()
            );
        }
        let name = path
            .strip_prefix(".")
            .unwrap_or(&path)
            .display()
            .to_string();
        let file = self.sources.add(name, Some(path), text.into());
        if is_private {
            let mut layer = Layer::default();
            register(&mut layer, file);
            self.input.overlays.push(layer);
        } else {
            register(&mut self.input.base, file);
        }
        self.originals.insert(file, None);
        self.verdict = check::check(&self.sources, &self.input);
        Ok(file)
    }

    /// What is wrong now and was not before.
    pub fn new_findings(&self) -> Vec<Finding> {
        let known: HashSet<_> = self
            .known
            .iter()
            .map(|(rule, span)| (*rule, span.file, span.start))
            .collect();
        let is_new = |finding: &&Finding| {
            !known.contains(&(finding.rule.name, finding.span.file, finding.span.start))
        };
        self.verdict
            .findings()
            .iter()
            .filter(is_new)
            .cloned()
            .collect()
    }

    pub fn changes(&self) -> Vec<Changed<'_>> {
        let touched = self.originals.iter();
        let touched = touched.map(|(file, original)| Changed {
            source: &self.sources[*file],
            original: original.as_deref(),
        });
        touched
            .filter(|file| file.original != Some(&file.source.saved_form()))
            .collect()
    }
}

/// Where an offset stands after the edits.
fn shifted(offset: u32, edits: &[Edit]) -> u32 {
    let earlier = || edits.iter().filter(|edit| edit.span.end <= offset);
    let added: usize = earlier().map(|edit| edit.text.len()).sum();
    let removed: u32 = earlier().map(|edit| edit.span.end - edit.span.start).sum();
    offset + added as u32 - removed
}
