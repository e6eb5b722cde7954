//! Finds the registry of the working directory.

use std::env;
use std::path::{Path, PathBuf};

use super::files::read_bytes;
use super::ledger::{self, Ledger};
use super::locate::{Location, is_root};
use super::repository::work_tree_of;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::model::input::Origin;

impl Location {
    /// The nearest registry from the working directory upward.
    pub fn discover() -> Result<Option<Self>> {
        let here =
            env::current_dir().map_err(Error::io("open", Path::new("the working directory")))?;
        let mut folder = PathBuf::new();
        for _ in here.ancestors() {
            let ours = folder.join("registry");
            let theirs = folder.join("include").join("spirv");
            if is_root(&ours) {
                return Ok(Some(Self::on_disk(ours)));
            } else if is_root(&theirs) && !is_output_tree(&folder)? {
                return Ok(Some(Self::on_disk(theirs)));
            }
            folder.push("..");
        }
        Ok(None)
    }

    /// The Khronos tree that stands beside this registry, and that discovery therefore passes over.
    pub fn hidden_tree(&self) -> Result<Option<PathBuf>> {
        let folder = self.project_folder();
        let tree = folder.join("include").join("spirv");
        let is_hidden = self.origin == Origin::Own && is_root(&tree) && !is_output_tree(&folder)?;
        Ok(if is_hidden { Some(tree) } else { None })
    }
}

fn is_output_tree(folder: &Path) -> Result<bool> {
    let bytes =
        read_bytes(&folder.join(ledger::FILE_NAME), limits::FILE_BYTES)?.unwrap_or_default();
    Ok(Ledger::lists_grammars(&bytes))
}

/// The path from the root of the checkout, by which GitHub finds a file.
pub fn path_in_checkout(path: &Path) -> Option<PathBuf> {
    let real = path.canonicalize().ok()?;
    let workspace =
        env::var_os("GITHUB_WORKSPACE").and_then(|folder| Path::new(&folder).canonicalize().ok());
    let here = Path::new(".").canonicalize().ok()?;
    let root = match &workspace {
        Some(top) if real.starts_with(top) && top.join(".git").exists() => top,
        _ => work_tree_of(&here)?,
    };
    Some(real.strip_prefix(root).ok()?.to_owned())
}
