//! The three places that files come from: the disk, the binary and a git revision.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::builtin::Builtin;
use crate::base::error::{Error, Result, bail};
use crate::base::limits;
use crate::base::source::{FileId, Sources};
use crate::model::manifest;

#[derive(Clone)]
pub enum Store {
    Disk,
    Builtin(Builtin),
    /// Paths are those of the work tree; `base` is a folder in it from which git runs.
    Git {
        revision: String,
        tree: String,
        base: PathBuf,
    },
}

impl Store {
    pub fn git(revision: &str, base: &Path) -> Result<Self> {
        if revision.is_empty() || revision.starts_with('-') {
            bail!("`{revision}` is not a git revision");
        }
        let tree = git(
            base,
            &[
                "rev-parse",
                "--verify",
                "--end-of-options",
                &format!("{revision}^{{tree}}"),
            ],
        )
        .map_err(|cause| {
            Error::new(format!(
                "cannot read the revision `{revision}` in {}: {cause}",
                base.display()
            ))
        })?;
        let tree = String::from_utf8_lossy(&tree).trim().to_owned();
        Ok(Self::Git {
            revision: revision.to_owned(),
            tree,
            base: base.to_owned(),
        })
    }

    /// The sorted names in a folder, hidden ones aside; none if there is no such folder.
    pub fn list(&self, folder: &Path) -> Result<Vec<String>> {
        let paths: Vec<PathBuf> = match self {
            Self::Disk => entries(folder)?,
            Self::Builtin(root) => root.entries(folder)?,
            Self::Git { tree, base, .. } => {
                let listing = git(
                    base,
                    &[
                        "ls-tree",
                        "--name-only",
                        "-z",
                        tree,
                        "--",
                        &format!("{}/", from_base(base, folder)),
                    ],
                )?;
                String::from_utf8_lossy(&listing)
                    .split_terminator('\0')
                    .map(PathBuf::from)
                    .collect()
            }
        };
        let names = paths
            .iter()
            .filter_map(|path| path.file_name())
            .map(|name| name.to_string_lossy().into_owned());
        let mut names: Vec<_> = names.filter(|name| !name.starts_with('.')).collect();
        names.sort();
        Ok(names)
    }

    pub fn read(&self, path: &Path, sources: &mut Sources) -> Result<FileId> {
        let (origin, bytes) = match self {
            Self::Disk => return read_source(path, sources),
            Self::Builtin(root) => ("builtin".to_owned(), root.bytes(path)?),
            Self::Git {
                revision,
                tree,
                base,
            } => (
                format!("git:{revision}"),
                git(
                    base,
                    &[
                        "cat-file",
                        "blob",
                        &format!("{tree}:{}", from_base(base, path)),
                    ],
                )?,
            ),
        };
        Ok(sources.add(format!("{origin}:{}", shown(path)), None, bytes))
    }
}

pub(super) fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    match fs::read_dir(folder.join(".")) {
        Err(error) if is_absent(&error) => Ok(Vec::new()),
        listing => listing
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
            .map_err(Error::io("list", folder)),
    }
}

pub fn read_source(path: &Path, sources: &mut Sources) -> Result<FileId> {
    Ok(sources.add(shown(path), Some(path.to_owned()), read_input(path)?))
}

pub(super) fn read_input(path: &Path) -> Result<Vec<u8>> {
    match read_bytes(path, limits::FILE_BYTES)? {
        Some(bytes) => Ok(bytes),
        None => bail!("cannot read {}: there is no such file", path.display()),
    }
}

/// Reads at most one byte more than `limit`. `None` if there is no such file.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Option<Vec<u8>>> {
    let size = match fs::metadata(path) {
        Err(error) if is_absent(&error) => return Ok(None),
        Err(error) => return Err(Error::io("read", path)(error)),
        // Opening a pipe would wait for ever.
        Ok(metadata) if !metadata.is_file() => {
            bail!("cannot read {}: it is not a regular file", path.display())
        }
        Ok(metadata) => metadata.len(),
    };
    let limit = limit as u64 + 1;
    let mut bytes = Vec::with_capacity(size.min(limit) as usize + 1);
    File::open(path)
        .and_then(|file| file.take(limit).read_to_end(&mut bytes))
        .map_err(Error::io("read", path))?;
    Ok(Some(bytes))
}

/// Whether the file has exactly these bytes. It is compared in pieces, to spare the memory.
pub fn holds(path: &Path, bytes: &[u8]) -> bool {
    const PIECE: usize = 1 << 16;
    let is_as_long = fs::metadata(path)
        .is_ok_and(|metadata| metadata.is_file() && metadata.len() == bytes.len() as u64);
    let mut buffer = [0; PIECE];
    let mut is_next = |file: &mut File, piece: &[u8]| {
        file.read_exact(&mut buffer[..piece.len()]).is_ok() && buffer[..piece.len()] == *piece
    };
    is_as_long
        && File::open(path)
            .is_ok_and(|mut file| bytes.chunks(PIECE).all(|piece| is_next(&mut file, piece)))
}

pub fn builtin_manifest(sources: &mut Sources) -> Result<FileId> {
    Store::Builtin(Builtin::Registry).read(Path::new(manifest::FILE_NAME), sources)
}

fn is_absent(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
    )
}

fn shown(path: &Path) -> String {
    path.strip_prefix(".").unwrap_or(path).display().to_string()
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
