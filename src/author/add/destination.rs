//! The files that new entries go into: the registry's own, or an overlay's.

use std::path::{Path, PathBuf};

use super::Notes;
use crate::author::grammar_editor::GrammarEditor;
use crate::author::{Draft, reserve};
use crate::base::error::{Error, Result, bail};
use crate::base::source::FileId;
use crate::base::text::{clip, is_plain};
use crate::disk::real_path;
use crate::json::{Node, layout};
use crate::model::input::{self, CURRENT, Layer, grammar_file_name};
use crate::model::reservations::{self, Block};
use crate::specs::read::{Indexes, Specification, Subject, set_key};

pub struct Destination<'a> {
    specification: &'a Specification,
    overlay: Option<Overlay>,
}

struct Overlay {
    folder: PathBuf,
    core_file: PathBuf,
}

/// The folder of an overlay that is given as a folder or as one of its files.
pub fn overlay_folder(path: &Path) -> PathBuf {
    match path.parent() {
        Some(folder)
            if path
                .extension()
                .is_some_and(|extension| extension == "json") =>
        {
            Path::new(".").join(folder)
        }
        _ => path.to_owned(),
    }
}

impl<'a> Destination<'a> {
    pub fn new(specification: &'a Specification, overlay: Option<&Path>) -> Self {
        let overlay = overlay.map(|path| {
            let folder = overlay_folder(path);
            let core_file = if folder == path {
                folder.join(format!("{}.json", specification.name))
            } else {
                path.to_owned()
            };
            Overlay { folder, core_file }
        });
        Self {
            specification,
            overlay,
        }
    }

    /// Whether an entry in this file may be changed. An overlay leaves the registry's own alone.
    pub fn may_edit(&self, draft: &Draft, file: FileId) -> bool {
        self.overlay.is_none()
            || draft
                .registry()
                .input
                .base
                .grammars
                .iter()
                .all(|own| own.file != file)
    }

    /// Starts the grammar of a set that the specification defines and the registry lacks.
    pub fn add_missing_set(&self, draft: &mut Draft, notes: &mut Notes) -> Result<()> {
        let Specification {
            name,
            groups,
            revision,
            ..
        } = self.specification;
        let defines_set = groups
            .iter()
            .any(|group| group.subject == Subject::SetInstructions);
        if !defines_set
            || Indexes::of(draft.registry())
                .set_of(self.specification)
                .is_some()
        {
            return Ok(());
        }
        let known = draft
            .registry()
            .manifest
            .sets
            .keys()
            .find(|set| set_key(set) == set_key(name));
        let set = known
            .cloned()
            .unwrap_or_else(|| name.to_lowercase().replace('_', "-"));
        if !is_plain(&set, ".-") {
            bail!(
                "`{}` cannot name a set; call the file after the set's import string",
                clip(name)
            );
        }
        let core = &draft.sources[draft.registry().current().core().files[0].span.file];
        let folder = match (&self.overlay, core.path.as_deref().and_then(Path::parent)) {
            (Some(overlay), _) => &overlay.folder,
            (None, Some(folder)) => folder,
            (None, None) => bail!("the built-in registry cannot be changed; use --into OVERLAY"),
        };
        let file = self.create(
            draft,
            folder.join(grammar_file_name(Some(&set))),
            Some(&set),
        )?;
        let revision = revision.unwrap_or(1);
        let edit = GrammarEditor::of(draft.registry(), file)?.insert_revision(revision);
        draft.apply(vec![edit])?;
        let mut sets = draft.registry().current().sets();
        if let Some((facts, _)) = sets.find(|(facts, _)| facts.name == set) {
            notes.guess(
                name.span,
                format!(
                    "a new set `{set}` of revision {revision}, imported as {}",
                    facts.import
                ),
            );
        }
        Ok(())
    }

    /// The file for entries of a table, with that table's kind in it.
    pub fn file_for(
        &self,
        draft: &mut Draft,
        set: Option<&str>,
        kind: Option<&str>,
    ) -> Result<FileId> {
        let file = self.file_of_unit(draft, set)?;
        let grammar = GrammarEditor::of(draft.registry(), file)?;
        let mut edits = Vec::new();
        if let Some(kind) = kind.filter(|kind| !grammar.has_kind(kind)) {
            if self.overlay.is_none() {
                bail!(
                    "only an overlay has the kind {}; add to that one with --into",
                    clip(kind)
                );
            }
            let mut head = Node::object();
            head.set("kind", Node::string(kind));
            edits.push(grammar.insert_kinds(vec![head]));
        }
        drop(grammar);
        draft.apply(edits)?;
        Ok(file)
    }

    fn file_of_unit(&self, draft: &mut Draft, set: Option<&str>) -> Result<FileId> {
        let unit = draft
            .registry()
            .current()
            .units
            .iter()
            .find(|unit| unit.scope.set.as_deref() == set);
        let files: Vec<FileId> = unit
            .iter()
            .flat_map(|unit| &unit.files)
            .map(|grammar| grammar.span.file)
            .collect();
        let Some(overlay) = &self.overlay else {
            return files
                .first()
                .copied()
                .ok_or_else(|| Error::new("the registry has no such grammar"));
        };
        let path = if set.is_some() {
            overlay.folder.join(grammar_file_name(set))
        } else {
            overlay.core_file.clone()
        };
        match files.into_iter().find(|&file| is_at(draft, file, &path)) {
            Some(file) => Ok(file),
            None => self.create(draft, path, set),
        }
    }

    fn create(&self, draft: &mut Draft, path: PathBuf, set: Option<&str>) -> Result<FileId> {
        let line_end = line_end_of_core(draft);
        let register = |layer: &mut Layer, file| {
            layer.grammars.push(input::GrammarFile {
                edition: CURRENT.to_owned(),
                set: set.map(str::to_owned),
                file,
            });
        };
        draft.create(
            path,
            format!("{{}}{line_end}"),
            self.overlay.is_some(),
            register,
        )
    }

    pub fn reserve(&self, draft: &mut Draft, block: &Block) -> Result<()> {
        let Some(overlay) = &self.overlay else {
            return reserve::take(draft, block);
        };
        let path = overlay.folder.join(reservations::FILE_NAME);
        let files = draft
            .registry()
            .input
            .overlays
            .iter()
            .filter_map(|layer| layer.reservations);
        let file = match files.into_iter().find(|&file| is_at(draft, file, &path)) {
            Some(file) => file,
            None => draft.create(
                path,
                reservations::write::empty(line_end_of_core(draft)),
                true,
                |layer, file| layer.reservations = Some(file),
            )?,
        };
        let source = &draft.sources[file];
        let edit = reservations::write::append(source, block);
        let edit = edit.ok_or_else(|| {
            Error::new(format!(
                "{} has no </registry> to add a block before",
                source.name
            ))
        })?;
        draft.apply(vec![edit])
    }
}

fn is_at(draft: &Draft, file: FileId, path: &Path) -> bool {
    draft.sources[file]
        .path
        .as_deref()
        .is_some_and(|own| own == path || real_path(own) == real_path(path))
}

fn line_end_of_core(draft: &Draft) -> &'static str {
    layout::line_end(&draft.sources[draft.registry().current().core().files[0].span.file])
}
