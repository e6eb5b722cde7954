//! Reads the files of a registry, its overlays and the templates into memory.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::builtin::Builtin;
use super::store::Store;
use super::{Location, real_path};
use crate::base::error::{Result, bail};
use crate::base::source::{FileId, Sources};
use crate::model::grammar::Version;
use crate::model::input::{
    CORE_FILE, CURRENT, Facts, GrammarFile, Input, Layer, Origin, set_in_file_name,
};
use crate::model::manifest::{self, Defaults, Manifest};
use crate::model::reservations;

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
    let resolve = |path: PathBuf| location.manifest_folder.join(path);
    let defaults = Defaults {
        specs: specs.map(resolve),
        out: stated.out.map(resolve),
        templates: stated.templates.map(resolve),
        overlays: stated.overlays.into_iter().map(resolve).collect(),
        ..stated
    };
    let mut layers = Vec::new();
    let mut seen = Vec::new();
    let from_manifest = defaults
        .overlays
        .iter()
        .map(|folder| (&location.store, folder));
    for (store, folder) in from_manifest.chain(overlays.iter().map(|folder| (&Store::Disk, folder)))
    {
        if !seen.contains(&real_path(folder)) {
            seen.push(real_path(folder));
            layers.push(Loader { store, sources }.overlay(folder)?);
        }
    }
    Ok(Input {
        origin: location.origin,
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
            folder.display()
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
            reservations: self.optional(&location.root, reservations::FILE_NAME)?,
            ..Layer::default()
        };
        let frozen = self
            .store
            .list(&location.root)?
            .into_iter()
            .filter(|name| matches!(Version::parse(name), Some(Version::Release(..))));
        let frozen = frozen.map(|name| (location.root.join(&name), name));
        for (folder, edition) in
            std::iter::once((location.current.clone(), CURRENT.to_owned())).chain(frozen)
        {
            let names = self.store.list(&folder)?;
            if !names.iter().any(|name| name == CORE_FILE)
                && (edition == CURRENT || names.iter().any(|name| set_in_file_name(name).is_some()))
            {
                bail!(
                    "there is no {}",
                    self.store.name_of(&folder.join(CORE_FILE))
                );
            }
            for name in names.iter().filter(|name| name.ends_with(".json")) {
                let set = set_in_file_name(name);
                if set.is_some() || name == CORE_FILE {
                    let file = self.store.read(&folder.join(name), self.sources)?;
                    layer.grammars.push(GrammarFile {
                        edition: edition.clone(),
                        set: set.map(str::to_owned),
                        file,
                    });
                } else if name.contains("grammar") || name.starts_with("extinst") {
                    layer
                        .misnamed
                        .push(self.store.read(&folder.join(name), self.sources)?);
                }
            }
        }
        Ok(layer)
    }

    /// Any JSON file that is not named for a set adds to core, so a vendor can keep one a feature.
    fn overlay(&mut self, folder: &Path) -> Result<Layer> {
        let mut layer = Layer {
            manifest: self.optional(folder, manifest::FILE_NAME)?,
            reservations: self.optional(folder, reservations::FILE_NAME)?,
            ..Layer::default()
        };
        for folder in [folder.to_owned(), folder.join(CURRENT)] {
            for name in self
                .store
                .list(&folder)?
                .iter()
                .filter(|name| name.ends_with(".json") && *name != manifest::FILE_NAME)
            {
                let file = self.store.read(&folder.join(name), self.sources)?;
                layer.grammars.push(GrammarFile {
                    edition: CURRENT.to_owned(),
                    set: set_in_file_name(name).map(str::to_owned),
                    file,
                });
            }
        }
        if layer.grammars.is_empty()
            && layer.manifest.is_none()
            && layer.reservations.is_none()
            && !folder.is_dir()
        {
            bail!("there is no overlay folder {}", folder.display());
        }
        Ok(layer)
    }

    fn templates(&mut self, root: &Path, files: &mut TemplateFiles) -> Result<usize> {
        let mut count = 0;
        for target in self.store.list(root)? {
            let folder = root.join(&target);
            for name in self.store.list(&folder)? {
                let path = folder.join(&name);
                if !(matches!(self.store, Store::Disk) && path.is_dir()) {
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

    fn optional(&mut self, folder: &Path, name: &str) -> Result<Option<FileId>> {
        if !self.store.list(folder)?.iter().any(|entry| entry == name) {
            return Ok(None);
        }
        self.store.read(&folder.join(name), self.sources).map(Some)
    }
}
