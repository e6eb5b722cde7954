//! The files that one specification's entries go into: the registry's own, or an overlay's.

use std::path::{Path, PathBuf};

use super::request::Request;
use crate::author::Draft;
use crate::author::grammar_editor::GrammarEditor;
use crate::base::error::{Error, Result, bail};
use crate::base::source::FileId;
use crate::base::text::clip;
use crate::diagnostic::GrammarOf;
use crate::disk::real_path;
use crate::json::{Node, layout};
use crate::model::input::{CURRENT, GrammarFile, Layer, grammar_file_name};
use crate::model::registry::{Registry, Unit};
use crate::specs::definitions::Specification;

pub struct Destination<'a> {
    pub specification: &'a Specification,
    pub request: &'a Request,
}

impl<'a> Destination<'a> {
    pub fn overlay_folder(&self) -> Option<&'a Path> {
        Some(&self.request.overlay.as_ref()?.folder)
    }

    /// Whether an entry in this file may be changed. An overlay leaves the registry's own alone.
    pub fn may_edit(&self, registry: &Registry, file: FileId) -> bool {
        self.request.overlay.is_none() || registry.input.is_in_overlay(file)
    }

    /// The file for entries of core or of a set, with these kinds in it.
    pub fn file_for<'k>(
        &self,
        draft: &mut Draft,
        of: &GrammarOf<String>,
        kinds: impl IntoIterator<Item = &'k str>,
    ) -> Result<FileId> {
        let file = self.file_of_unit(draft, of)?;
        let grammar = GrammarEditor::of(draft.registry(), file)?;
        let lacking = Vec::from_iter(kinds.into_iter().filter(|kind| !grammar.has_kind(kind)));
        if let Some(kind) = lacking.first().map(|kind| clip(kind)) {
            if self.request.overlay.is_none() {
                bail!("only an overlay has the kind {kind}; add to that one with --into");
            }
            let head = |kind: &&'k str| Node::from_members([("kind", Node::string(*kind))]);
            let edit = grammar.insert_kinds(lacking.iter().map(head).collect());
            draft.apply(vec![edit])?;
        }
        Ok(file)
    }

    fn file_of_unit(&self, draft: &mut Draft, of: &GrammarOf<String>) -> Result<FileId> {
        let unit = unit_named(draft.registry(), of)
            .ok_or_else(|| Error::new("the registry has no such grammar"))?;
        refuse_frozen(unit)?;
        let mut files = unit.files.iter().map(|grammar| grammar.span.file);
        let Some(overlay) = &self.request.overlay else {
            return Ok(unit.files[0].span.file);
        };
        let path = match (of, &overlay.core_file) {
            (GrammarOf::Set(_), _) => overlay.folder.join(grammar_file_name(of)),
            (GrammarOf::Core, Some(file)) => file.clone(),
            (GrammarOf::Core, None) => overlay
                .folder
                .join(format!("{}.json", self.specification.name)),
        };
        match files.find(|&file| is_at(draft, file, &path)) {
            Some(file) => Ok(file),
            None => self.create_grammar(draft, path, of),
        }
    }

    pub fn create_grammar(
        &self,
        draft: &mut Draft,
        path: PathBuf,
        of: &GrammarOf<String>,
    ) -> Result<FileId> {
        let register = |layer: &mut Layer, file| {
            layer.grammars.push(GrammarFile {
                edition: CURRENT.to_owned(),
                of: of.clone(),
                file,
            });
        };
        let text = format!("{{}}{}", line_end_of_core(draft));
        draft.create(path, text, self.request.overlay.is_some(), register)
    }

    /// The file of the registry at `path`. If there is none, it starts as `lines`, and `register`
    /// gives it its part in a layer.
    pub fn single_file(
        &self,
        draft: &mut Draft,
        path: PathBuf,
        register: impl FnOnce(&mut Layer, FileId),
        lines: &[&str],
    ) -> Result<FileId> {
        let mut files = draft.registry().input.layers().flat_map(Layer::files);
        if let Some(file) = files.find(|&file| is_at(draft, file, &path)) {
            return Ok(file);
        }
        drop(files);
        let line_end = line_end_of_core(draft);
        draft.create(
            path,
            lines.join(line_end) + line_end,
            self.request.overlay.is_some(),
            register,
        )
    }
}

pub fn unit_named<'r>(registry: &'r Registry, of: &GrammarOf<String>) -> Option<&'r Unit> {
    let mut units = registry.current().units.iter();
    units.find(|unit| unit.scope.of == *of)
}

pub fn refuse_frozen(unit: &Unit) -> Result<()> {
    if let Some((live, version)) = unit.set().and_then(|set| set.snapshot_of.as_ref()) {
        bail!(
            "{} is the frozen copy of version {version}, and does not change; copy it to {}, and add to that",
            unit.file_name(),
            grammar_file_name(&GrammarOf::Set(live))
        );
    }
    Ok(())
}

fn is_at(draft: &Draft, file: FileId, path: &Path) -> bool {
    let own = draft.sources[file].path.as_deref();
    own.is_some_and(|own| own == path || real_path(own) == real_path(path))
}

fn line_end_of_core(draft: &Draft) -> &'static str {
    layout::line_end(&draft.sources[draft.registry().current().core().files[0].span.file])
}
