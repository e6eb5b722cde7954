//! Reads the files of a git revision.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::base::error::{Error, Result, bail};

/// Paths are those of the work tree; `base` is a folder in it from which git runs.
#[derive(Clone)]
pub struct Revision {
    pub name: String,
    tree: String,
    base: PathBuf,
}

impl Revision {
    pub fn open(name: &str, base: &Path) -> Result<Self> {
        if name.is_empty() || name.starts_with('-') {
            bail!("`{name}` is not a git revision");
        }
        let tree = git(
            base,
            &[
                "rev-parse",
                "--verify",
                "--end-of-options",
                &format!("{name}^{{tree}}"),
            ],
        )
        .map_err(|cause| {
            Error::new(format!(
                "cannot read the revision `{name}` in {}: {cause}",
                base.display()
            ))
        })?;
        let tree = String::from_utf8_lossy(&tree).trim().to_owned();
        Ok(Self {
            name: name.to_owned(),
            tree,
            base: base.to_owned(),
        })
    }

    pub fn entries(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let folder = format!("{}/", from_base(&self.base, folder));
        let listing = git(
            &self.base,
            &["ls-tree", "--name-only", "-z", &self.tree, "--", &folder],
        )?;
        Ok(String::from_utf8_lossy(&listing)
            .split_terminator('\0')
            .map(PathBuf::from)
            .collect())
    }

    pub fn bytes(&self, path: &Path) -> Result<Vec<u8>> {
        git(
            &self.base,
            &[
                "cat-file",
                "blob",
                &format!("{}:{}", self.tree, from_base(&self.base, path)),
            ],
        )
    }
}

/// Git reads a path that starts with `./` from its working directory.
fn from_base(base: &Path, path: &Path) -> String {
    let parts = path
        .strip_prefix(base)
        .unwrap_or(path)
        .iter()
        .map(|part| part.to_string_lossy());
    crate::base::text::join(std::iter::once(".".into()).chain(parts), "/")
}

fn git(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>> {
    let mut command = Command::new("git");
    // A hook's environment names the repository relative to another folder.
    command.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE");
    let output = command
        .current_dir(folder.join("."))
        .args(arguments)
        .stdin(Stdio::null())
        .output();
    let output = output.map_err(Error::io("run", Path::new("git")))?;
    if !output.status.success() {
        bail!(
            "git says: {}",
            String::from_utf8_lossy(&output.stderr).trim()
        );
    }
    Ok(output.stdout)
}
