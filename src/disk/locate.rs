//! Finds a registry from a folder that a user names, or from the working directory.

use std::env;
use std::path::{Path, PathBuf};

use super::builtin::Builtin;
use super::store::{Store, read_bytes};
use crate::base::error::{Error, Result, bail};
use crate::base::limits;
use crate::disk::ledger::{self, Ledger};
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
}

impl Location {
    pub fn builtin() -> Self {
        let root = PathBuf::new();
        Self {
            store: Store::Builtin(Builtin::Registry),
            origin: Origin::Builtin,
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
        let is_edition = folder.join(CORE_FILE).exists();
        if is_edition && !real.ends_with(CURRENT) {
            return Ok(Self {
                current: folder.to_owned(),
                ..Self::on_disk(folder.to_owned())
            });
        }
        let folder = if is_edition {
            parent(folder)
        } else {
            folder.to_owned()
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
                folder.display()
            ),
        }
    }

    /// The nearest registry from the working directory upward.
    pub fn discover() -> Result<Option<Self>> {
        let here =
            env::current_dir().map_err(Error::io("open", Path::new("the working directory")))?;
        let mut folder = PathBuf::new();
        for _ in here.ancestors() {
            let (ours, theirs) = (
                folder.join("registry"),
                folder.join("include").join("spirv"),
            );
            if is_root(&ours) {
                return Ok(Some(Self::on_disk(ours)));
            } else if is_root(&theirs) && !is_output_tree(&folder)? {
                return Ok(Some(Self::on_disk(theirs)));
            }
            folder.push("..");
        }
        Ok(None)
    }

    pub fn at_revision(&self, revision: &str) -> Result<Self> {
        if self.origin == Origin::Builtin {
            bail!("`git:{revision}` needs a registry in a git work tree; name one with --registry");
        }
        Ok(Self {
            store: Store::git(revision, &self.manifest_folder)?,
            ..self.clone()
        })
    }

    /// Where `generate` writes unless it is told. A Khronos tree has no such place.
    pub fn default_out(&self) -> Option<PathBuf> {
        match self.origin {
            Origin::Own => Some(parent(&self.root).join("generated")),
            Origin::Builtin => Some("generated".into()),
            Origin::Khronos => None,
        }
    }

    /// The folders whose listings decide which files are read.
    pub fn folders(&self) -> Vec<PathBuf> {
        if matches!(self.store, Store::Disk) {
            vec![self.root.clone()]
        } else {
            Vec::new()
        }
    }

    fn on_disk(root: PathBuf) -> Self {
        let has_manifest = root.join(manifest::FILE_NAME).exists();
        let is_in_include = root
            .join(".")
            .canonicalize()
            .is_ok_and(|real| real.ends_with("include/spirv"));
        Self {
            store: Store::Disk,
            origin: if has_manifest && !is_in_include {
                Origin::Own
            } else {
                Origin::Khronos
            },
            current: root.join(CURRENT),
            manifest_folder: if is_in_include && !has_manifest {
                parent(&parent(&root))
            } else {
                root.clone()
            },
            root,
        }
    }
}

/// A registry that has lost its core grammar is still found, so that the loss is reported.
fn is_root(folder: &Path) -> bool {
    let current = folder.join(CURRENT);
    current.join(CORE_FILE).exists()
        || (current.is_dir() && folder.join(manifest::FILE_NAME).exists())
}

/// A Khronos tree that was regenerated in place has a ledger too, but owns its grammars.
fn is_output_tree(folder: &Path) -> Result<bool> {
    let bytes =
        read_bytes(&folder.join(ledger::FILE_NAME), limits::FILE_BYTES)?.unwrap_or_default();
    Ok(Ledger::parse(&String::from_utf8_lossy(&bytes))
        .is_ok_and(|ledger| ledger.0.keys().any(|path| path.ends_with(CORE_FILE))))
}

fn parent(folder: &Path) -> PathBuf {
    match (folder.file_name(), folder.parent()) {
        (Some(_), Some(parent)) => parent.to_owned(),
        _ => folder.join(".."),
    }
}
