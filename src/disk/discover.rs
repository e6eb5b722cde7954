//! Finds the registry of the working directory.

use std::env;
use std::path::{Path, PathBuf};

use super::git::Revision;
use super::ledger::{self, Ledger};
use super::locate::{Location, is_root, parent};
use super::store::{Store, read_bytes};
use crate::base::error::{Error, Result, bail};
use crate::base::limits;
use crate::model::input::{CORE_FILE, Origin};

impl Location {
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
            store: Store::Git(Revision::open(revision, &self.manifest_folder)?),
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
}

/// A Khronos tree that was regenerated in place has a ledger too, but owns its grammars.
fn is_output_tree(folder: &Path) -> Result<bool> {
    let bytes =
        read_bytes(&folder.join(ledger::FILE_NAME), limits::FILE_BYTES)?.unwrap_or_default();
    Ok(Ledger::parse(&String::from_utf8_lossy(&bytes))
        .is_ok_and(|ledger| ledger.0.keys().any(|path| path.ends_with(CORE_FILE))))
}
