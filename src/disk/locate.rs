//! Finds a registry from a folder that a user names, or from the working directory.

use std::path::{Path, PathBuf};

use super::builtin::Builtin;
use super::store::Store;
use crate::base::error::{Error, Result, bail};
use crate::base::paths::Slashed;
use crate::model::input::{CORE_FILE, CURRENT, Origin};
use crate::model::manifest;

#[derive(Clone)]
pub struct Location {
    pub(super) store: Store,
    pub origin: Origin,
    /// Holds spir-v.xml and a folder for each edition.
    pub root: PathBuf,
    /// The current edition's grammars.
    pub(super) current: PathBuf,
    /// Where a manifest would be.
    pub manifest_folder: PathBuf,
    /// For a revision: the overlays that flags name are read at that revision too.
    pub(super) has_own_overlays: bool,
}

impl Location {
    pub fn builtin() -> Self {
        let root = PathBuf::new();
        Self {
            store: Store::Builtin(Builtin::Registry),
            origin: Origin::Builtin,
            has_own_overlays: false,
            current: CURRENT.into(),
            manifest_folder: root.clone(),
            root,
        }
    }

    /// The registry that `--registry` names.
    pub fn named(folder: &Path) -> Result<Self> {
        if folder.as_os_str() == "builtin" {
            return Ok(Self::builtin());
        }
        let real = folder
            .canonicalize()
            .map_err(Error::io("open the registry", folder))?;
        let folder = match folder.join(CORE_FILE).exists() {
            true if real.ends_with(CURRENT) => parent(folder),
            // Grammars in a folder of any other name are a registry by themselves.
            true => return Ok(Self::in_store(Store::Disk, folder.into(), folder.into())),
            false => folder.to_owned(),
        };
        let roots = [
            folder.clone(),
            folder.join("registry"),
            folder.join("include").join("spirv"),
            folder.join("spirv"),
        ];
        match roots.into_iter().find(|root| is_root(root)) {
            Some(root) => Ok(Self::on_disk(root)),
            None => bail!(
                "{} is no registry and no Khronos tree: it holds no {CURRENT}/{CORE_FILE}",
                folder.slashed()
            ),
        }
    }

    /// The folder that holds the registry, or the root of the Khronos tree.
    pub fn project_folder(&self) -> PathBuf {
        match self.origin {
            Origin::Own => parent(&self.root),
            Origin::Khronos | Origin::Builtin => self.manifest_folder.clone(),
        }
    }

    /// Where to read an overlay that a flag names. `None` if it is to be read at a revision that
    /// lacks it. One outside the repository is always read from the disk.
    pub(super) fn store_of_overlay(&self, folder: &Path) -> Option<&Store> {
        match (&self.store, self.store.is_folder(folder)) {
            (_, Ok(is_there)) if self.has_own_overlays => is_there.then_some(&self.store),
            _ => Some(&Store::Disk),
        }
    }

    /// Whether this location can tell what the path held. A git revision cannot for a path outside
    /// its repository.
    pub fn knows(&self, path: &Path) -> bool {
        self.store.knows(path)
    }

    /// Where `generate` writes unless it is told. A Khronos tree has no such place.
    pub(super) fn default_out(&self) -> Option<PathBuf> {
        match self.origin {
            Origin::Own => Some(parent(&self.root).join("generated")),
            Origin::Builtin => Some("generated".into()),
            Origin::Khronos => None,
        }
    }

    pub(super) fn on_disk(root: PathBuf) -> Self {
        let current = root.join(CURRENT);
        Self::in_store(Store::Disk, root, current)
    }

    pub(super) fn in_store(store: Store, root: PathBuf, current: PathBuf) -> Self {
        let has_manifest = store.has(&root, manifest::FILE_NAME);
        let real = root.join(".").canonicalize().unwrap_or(root.clone());
        let is_in_include = real.ends_with("include/spirv");
        let (origin, manifest_folder) = match (has_manifest, is_in_include) {
            (true, false) => (Origin::Own, root.clone()),
            (false, true) => (Origin::Khronos, parent(&parent(&root))),
            _ => (Origin::Khronos, root.clone()),
        };
        Self {
            store,
            origin,
            root,
            current,
            manifest_folder,
            has_own_overlays: false,
        }
    }
}

/// A registry that has lost its core grammar is still found, so that the loss is reported.
pub(super) fn is_root(folder: &Path) -> bool {
    let current = folder.join(CURRENT);
    current.join(CORE_FILE).exists()
        || (current.is_dir() && folder.join(manifest::FILE_NAME).exists())
}

pub(super) fn parent(folder: &Path) -> PathBuf {
    match (folder.file_name(), folder.parent()) {
        (Some(_), Some(parent)) => parent.to_owned(),
        _ => folder.join(".."),
    }
}
