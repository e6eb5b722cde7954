//! Finds the registry of the working directory.

use std::env;
use std::path::{Path, PathBuf};

use super::files::read_bytes;
use super::git::Revision;
use super::ledger::{self, Ledger};
use super::locate::{Location, is_root, parent};
use super::store::Store;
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
        self.in_git(revision, Revision::open)
    }

    /// As it was where HEAD branched off from the revision.
    pub fn at_merge_base(&self, revision: &str) -> Result<Self> {
        Ok(Self {
            has_own_overlays: true,
            ..self.in_git(revision, Revision::merge_base)?
        })
    }

    fn in_git(&self, revision: &str, open: fn(&str, &Path) -> Result<Revision>) -> Result<Self> {
        if self.origin == Origin::Builtin {
            bail!("`git:{revision}` needs a registry in a git work tree; name one with --registry");
        }
        Ok(Self {
            store: Store::Git(open(revision, &self.manifest_folder)?.into()),
            ..self.clone()
        })
    }

    /// For a git revision: which commit of which repository it is.
    pub fn describe_revision(&self) -> Option<String> {
        match &self.store {
            Store::Git(revision) => Some(revision.describe()),
            _ => None,
        }
    }

    /// The folder that holds the registry, or the root of the Khronos tree.
    pub fn project_folder(&self) -> PathBuf {
        match self.origin {
            Origin::Own => parent(&self.root),
            Origin::Khronos | Origin::Builtin => self.manifest_folder.clone(),
        }
    }

    /// The Khronos tree that stands beside this registry, and that discovery therefore passes over.
    pub fn hidden_tree(&self) -> Result<Option<PathBuf>> {
        let folder = self.project_folder();
        let tree = folder.join("include").join("spirv");
        let is_hidden = self.origin == Origin::Own && is_root(&tree) && !is_output_tree(&folder)?;
        Ok(if is_hidden { Some(tree) } else { None })
    }
}

/// A Khronos tree that was regenerated in place has a ledger too, but owns its grammars.
fn is_output_tree(folder: &Path) -> Result<bool> {
    let bytes =
        read_bytes(&folder.join(ledger::FILE_NAME), limits::FILE_BYTES)?.unwrap_or_default();
    Ok(Ledger::parse(&String::from_utf8_lossy(&bytes))
        .is_ok_and(|ledger| ledger.0.keys().any(|path| path.ends_with(CORE_FILE))))
}

/// The nearest file of this name, from the working directory up to the first folder that holds `within`.
pub fn find_upward(name: &str, within: &Path) -> Option<PathBuf> {
    let within = within.join(".").canonicalize().ok()?;
    let mut folder = PathBuf::new();
    for real in Path::new(".").canonicalize().ok()?.ancestors() {
        if folder.join(name).exists() {
            return Some(folder.join(name));
        } else if within.starts_with(real) {
            break;
        }
        folder.push("..");
    }
    None
}

/// The path from the root of the checkout, by which GitHub finds a file.
pub fn path_in_checkout(path: &Path) -> Option<PathBuf> {
    let real = path.canonicalize().ok()?;
    let workspace =
        env::var_os("GITHUB_WORKSPACE").and_then(|folder| Path::new(&folder).canonicalize().ok());
    let here = Path::new(".").canonicalize().ok()?;
    let root = match &workspace {
        Some(workspace) if real.starts_with(workspace) && workspace.join(".git").exists() => {
            workspace
        }
        _ => here
            .ancestors()
            .find(|folder| folder.join(".git").exists())?,
    };
    Some(real.strip_prefix(root).ok()?.to_owned())
}
