//! A registry that is being edited in memory.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use foldhash::HashSet;

use crate::base::edit::{self, Edit};
use crate::base::error::{Result, bail};
use crate::base::paths::Slashed;
use crate::base::source::{FileId, Source, Sources, Span};
use crate::check::{self, Verdict};
use crate::diagnostic::Finding;
use crate::disk;
use crate::model::input::{Input, Layer};
use crate::model::registry::{Registry, link};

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
    registry: Rc<Registry>,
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
            sources: verdict.registry().sources.clone(),
            caveats: Vec::new(),
            remarks: Vec::new(),
            advice: Vec::new(),
            is_incomplete: false,
            input: verdict.registry().input.clone(),
            originals: BTreeMap::new(),
            known: verdict
                .findings()
                .iter()
                .map(|finding| (finding.rule.name, finding.span))
                .collect(),
            registry: verdict.into_registry().into(),
        }
    }

    /// As it is after the edits so far.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// A clone stays as it is through later edits.
    pub fn shared_registry(&self) -> &Rc<Registry> {
        &self.registry
    }

    /// Runs the rules, which an edit alone does not.
    pub fn verdict(&self) -> Verdict {
        check::check(&self.sources, &self.input)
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
            let shifts = shifts(&edits);
            for (_, span) in self.known.iter_mut().filter(|(_, span)| span.file == file) {
                let earlier = shifts.partition_point(|(end, _)| *end <= span.start);
                span.start = span
                    .start
                    .wrapping_add(shifts[..earlier].last().map_or(0, |(_, shift)| *shift));
            }
            let text = edit::apply(&source.text, edits);
            self.sources.replace_text(file, text);
        }
        self.registry = link(&self.sources, &self.input).0.into();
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
        self.registry = link(&self.sources, &self.input).0.into();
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
        self.verdict()
            .findings()
            .iter()
            .filter(is_new)
            .cloned()
            .collect()
    }

    /// An error that the registry has now, and had not `before`, for whoever loads only the
    /// overlays that its manifest names.
    pub fn new_error_without_given_overlays(&self, before: &Registry) -> Option<Finding> {
        let kept = self.input.defaults.overlays.len();
        if self.input.overlays.len() <= kept {
            return None;
        }
        let errors = |sources: &Sources, input: &Input| {
            let mut input = input.clone();
            input.overlays.truncate(kept);
            let mut errors = check::check(sources, &input).findings().to_vec();
            errors.retain(Finding::is_error);
            errors
        };
        let old = errors(&before.sources, &before.input).into_iter();
        let old: HashSet<String> = old.map(|error| error.message).collect();
        let mut new = errors(&self.sources, &self.input).into_iter();
        new.find(|error| !old.contains(&error.message))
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

/// For the end of each edit, in order: what it and the earlier ones add to a later offset, wrapping.
fn shifts(edits: &[Edit]) -> Vec<(u32, u32)> {
    let growth =
        |edit: &Edit| (edit.text.len() as u32).wrapping_sub(edit.span.end - edit.span.start);
    let mut shifts: Vec<_> = edits
        .iter()
        .map(|edit| (edit.span.end, growth(edit)))
        .collect();
    shifts.sort_unstable();
    let mut sum = 0u32;
    for (_, shift) in &mut shifts {
        sum = sum.wrapping_add(*shift);
        *shift = sum;
    }
    shifts
}
