//! Reads the files of a registry, its overlays and the templates into memory.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use super::builtin::Builtin;
use super::store::Store;
use super::{Location, real_path};
use crate::base::error::{Result, bail};
use crate::base::paths::Slashed;
use crate::base::source::{FileId, Sources};
use crate::diagnostic::GrammarOf;
use crate::model::grammar::{Version, is_extension_name};
use crate::model::input::{
    CORE_FILE, CURRENT, Facts, GrammarFile, Input, Kept, Layer, Origin, PassedOver, Reason,
    set_in_file_name,
};
use crate::model::manifest::{self, Defaults, Manifest};
use crate::model::reservations;

/// An overlay is searched as deep as `include/spirv/unified1/`.
const OVERLAY_DEPTH: usize = 3;

/// The files of all targets, by `target/name`.
pub type TemplateFiles = BTreeMap<String, FileId>;

/// `overlays` come after those that the manifest names.
pub fn load(location: &Location, overlays: &[PathBuf], sources: &mut Sources) -> Result<Input> {
    let mut loader = Loader {
        store: &location.store,
        sources,
    };
    let base = loader.base(location)?;
    let facts = loader.facts(location)?;
    // A broken manifest is reported when the registry is linked.
    let stated = match base.manifest {
        Some(file) if location.origin != Origin::Builtin => {
            Manifest::read(&loader.sources[file]).ok()
        }
        _ => None,
    };
    let Manifest {
        generate: stated,
        specs,
        ..
    } = stated.unwrap_or_default();
    let is_adopted = location.origin == Origin::Khronos
        && stated
            .out
            .as_ref()
            .is_some_and(|out| out.components().all(|part| part == Component::CurDir));
    let resolve = |path: PathBuf| location.manifest_folder.join(path);
    let defaults = Defaults {
        specs: specs.map(resolve),
        out: stated.out.map(resolve).or(location.default_out()),
        templates: stated.templates.map(resolve),
        overlays: stated.overlays.into_iter().map(resolve).collect(),
        ..stated
    };
    let mut layers = Vec::new();
    let mut seen = foldhash::HashSet::default();
    let from_manifest = defaults
        .overlays
        .iter()
        .map(|folder| (&location.store, folder));
    for (store, folder) in from_manifest.chain(
        overlays
            .iter()
            .filter_map(|folder| Some((location.store_of_overlay(folder)?, folder))),
    ) {
        if seen.insert(real_path(folder)) {
            layers.push(Loader { store, sources }.overlay(folder)?);
        }
    }
    let mut kept = Kept::default();
    // A revision knows nothing of a folder outside its repository.
    if let Some(out) = &defaults.out
        && !defaults.keep.is_empty()
        && location.knows(out)
    {
        kept = super::kept::load_kept(location, out, &defaults.keep, sources)?;
    }
    Ok(Input {
        kept,
        origin: location.origin,
        is_adopted,
        facts,
        base,
        overlays: layers,
        defaults,
    })
}

/// A file in `folder` replaces the built-in one of the same target and name.
pub fn load_templates(folder: Option<&Path>, sources: &mut Sources) -> Result<TemplateFiles> {
    let mut files = TemplateFiles::new();
    Loader {
        store: &Store::Builtin(Builtin::Templates),
        sources,
    }
    .templates(Path::new(""), &mut files)?;
    if let Some(folder) = folder
        && (Loader {
            store: &Store::Disk,
            sources,
        })
        .templates(folder, &mut files)?
            == 0
    {
        bail!(
            "{} holds no templates; it needs one folder for each target",
            folder.slashed()
        );
    }
    Ok(files)
}

struct Loader<'a> {
    store: &'a Store,
    sources: &'a mut Sources,
}

impl Loader<'_> {
    /// A registry's own file of facts replaces the built-in one, so that none is a hidden input.
    fn facts(&mut self, location: &Location) -> Result<Facts> {
        if location.origin != Origin::Khronos
            && let Some(file) = self.optional(&location.root, manifest::FACTS_FILE_NAME)?
        {
            return Ok(Facts { file, is_own: true });
        }
        let file = Store::Builtin(Builtin::Registry)
            .read(Path::new(manifest::FACTS_FILE_NAME), self.sources)?;
        Ok(Facts {
            file,
            is_own: false,
        })
    }

    fn base(&mut self, location: &Location) -> Result<Layer> {
        let mut layer = Layer {
            manifest: self.optional(&location.manifest_folder, manifest::FILE_NAME)?,
            manifest_parts: self.manifest_parts(&location.manifest_folder)?,
            reservations: self.optional(&location.root, reservations::FILE_NAME)?,
            ..Layer::default()
        };
        self.edition(
            &location.current,
            CURRENT,
            location.root == location.current,
            &mut layer,
        )?;
        for name in self.store.list(&location.root)? {
            let path = location.root.join(&name);
            if matches!(Version::parse(&name), Some(Version::Release(..))) {
                self.edition(&path, &name, false, &mut layer)?;
            } else if location.root != location.current
                && (is_grammar_name(&name) || is_fragment_name(&name))
            {
                layer
                    .passed_over
                    .push(self.pass_over(&path, Reason::Misplaced));
            }
        }
        Ok(layer)
    }

    /// `is_root`: the folder is the registry's own too.
    fn edition(
        &mut self,
        folder: &Path,
        edition: &str,
        is_root: bool,
        layer: &mut Layer,
    ) -> Result<()> {
        let names = self.store.list(folder)?;
        let needs_core = edition == CURRENT || names.iter().any(|name| is_grammar_name(name));
        if needs_core && !names.iter().any(|name| name == CORE_FILE) {
            bail!(
                "there is no {}",
                self.store.name_of(&folder.join(CORE_FILE))
            );
        }
        for name in &names {
            let path = folder.join(name);
            if is_grammar_name(name) {
                layer.grammars.push(self.grammar(&path, edition)?);
            } else if looks_like_grammar(name) {
                layer
                    .passed_over
                    .push(self.pass_over(&path, Reason::Misnamed));
            } else if !is_root && is_stray(name) {
                layer
                    .passed_over
                    .push(self.pass_over(&path, Reason::Misplaced));
            }
        }
        Ok(())
    }

    fn grammar(&mut self, path: &Path, edition: &str) -> Result<GrammarFile> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Ok(GrammarFile {
            edition: edition.to_owned(),
            of: set_in_file_name(&name).map_or(GrammarOf::Core, |set| GrammarOf::Set(set.into())),
            file: self.store.read(path, self.sources)?,
        })
    }

    fn pass_over(&mut self, path: &Path, reason: Reason) -> PassedOver {
        PassedOver {
            file: self.sources.add(self.store.name_of(path), None, Vec::new()),
            reason,
        }
    }

    /// Any JSON file that is not named for a set adds to core, so a vendor can keep one a feature.
    fn overlay(&mut self, root: &Path) -> Result<Layer> {
        if !self.store.is_folder(root)? {
            bail!("there is no overlay folder {}", self.store.name_of(root));
        }
        let tree = root.join("include").join("spirv");
        let read_folders = [
            root.to_owned(),
            root.join(CURRENT),
            tree.join(CURRENT),
            tree,
        ];
        let mut layer = Layer::default();
        for path in self.files_below(root, OVERLAY_DEPTH)? {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_read_here = read_folders
                .iter()
                .any(|folder| path.parent() == Some(folder));
            let is_manifest_part = read_folders
                .iter()
                .any(|folder| path.parent() == Some(&folder.join(manifest::PARTS_FOLDER)));
            let single = match name.as_ref() {
                _ if is_manifest_part && name.ends_with(".json") => {
                    layer
                        .manifest_parts
                        .push(self.store.read(&path, self.sources)?);
                    continue;
                }
                manifest::FILE_NAME => Some(&mut layer.manifest),
                reservations::FILE_NAME => Some(&mut layer.reservations),
                _ => None,
            };
            match single {
                Some(slot @ None) if is_read_here => {
                    *slot = Some(self.store.read(&path, self.sources)?)
                }
                None if is_read_here && name.ends_with(".json") => {
                    layer.grammars.push(self.grammar(&path, CURRENT)?)
                }
                Some(_) => layer
                    .passed_over
                    .push(self.pass_over(&path, Reason::Misplaced)),
                None if name.ends_with(".json") => layer
                    .passed_over
                    .push(self.pass_over(&path, Reason::Misplaced)),
                None if looks_like_grammar(&name) || looks_like_input(&name) => {
                    layer
                        .passed_over
                        .push(self.pass_over(&path, Reason::Misnamed));
                }
                None => {}
            }
        }
        if layer.grammars.is_empty()
            && layer.manifests().next().is_none()
            && layer.reservations.is_none()
            && layer.passed_over.is_empty()
        {
            layer
                .passed_over
                .push(self.pass_over(root, Reason::EmptyOverlay));
        }
        Ok(layer)
    }

    /// A folder's own files come before those of its folders.
    fn files_below(&self, folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
        let (mut files, mut deeper) = (Vec::new(), Vec::new());
        for path in self
            .store
            .list(folder)?
            .iter()
            .map(|name| folder.join(name))
        {
            if !self.store.is_folder(&path)? {
                files.push(path);
            } else if depth > 0 {
                deeper.extend(self.files_below(&path, depth - 1)?);
            }
        }
        files.extend(deeper);
        Ok(files)
    }

    fn templates(&mut self, root: &Path, files: &mut TemplateFiles) -> Result<usize> {
        let mut count = 0;
        for target in self.store.list(root)? {
            let folder = root.join(&target);
            if target.ends_with(".tera") || target == "target.json" {
                files.insert(target, self.store.read(&folder, self.sources)?);
                continue;
            }
            for name in self.store.list(&folder)? {
                let path = folder.join(&name);
                if !self.store.is_folder(&path)? {
                    files.insert(
                        format!("{target}/{name}"),
                        self.store.read(&path, self.sources)?,
                    );
                    count += 1;
                }
            }
        }
        Ok(count)
    }

    fn manifest_parts(&mut self, manifest_folder: &Path) -> Result<Vec<FileId>> {
        let folder = manifest_folder.join(manifest::PARTS_FOLDER);
        let names = self.store.list(&folder)?.into_iter();
        let names = names.filter(|name| name.ends_with(".json"));
        names
            .map(|name| self.store.read(&folder.join(name), self.sources))
            .collect()
    }

    fn optional(&mut self, folder: &Path, name: &str) -> Result<Option<FileId>> {
        if !self.store.list(folder)?.iter().any(|entry| entry == name) {
            return Ok(None);
        }
        self.store.read(&folder.join(name), self.sources).map(Some)
    }
}

fn is_grammar_name(name: &str) -> bool {
    name == CORE_FILE || set_in_file_name(name).is_some()
}

/// Among an edition's grammars, the only other JSON is the binding.
fn is_stray(name: &str) -> bool {
    name == reservations::FILE_NAME || (name.ends_with(".json") && name != "spirv.json")
}

/// As `add` names the file of an extension in an overlay.
fn is_fragment_name(name: &str) -> bool {
    name.strip_suffix(".json").is_some_and(is_extension_name)
}

/// What editors and merge tools leave beside a grammar does not count.
fn looks_like_grammar(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_meant_as_json = [".json", ".jsonc", ".json5", ".json.txt", ".grammar"]
        .iter()
        .any(|end| name.ends_with(end));
    is_meant_as_json && (name.contains("grammar") || name.starts_with("extinst"))
}

fn looks_like_input(name: &str) -> bool {
    let name = name.to_lowercase();
    [".json", ".jsonc", ".json5", ".json.txt", ".xml"]
        .iter()
        .any(|end| name.ends_with(end))
}
