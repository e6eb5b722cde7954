//! Reading and looking at the files on the disk.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result, bail};
use crate::base::limits;
use crate::base::paths::Slashed;
use crate::base::source::{FileId, Sources};

pub(super) fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    match fs::read_dir(folder.join(".")) {
        // Listing a plain file fails with a different error on each system.
        Err(error) if is_absent(&error) || folder.is_file() => Ok(Vec::new()),
        listing => listing
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
            .map_err(Error::io("list", folder)),
    }
}

pub fn read_source(path: &Path, sources: &mut Sources) -> Result<FileId> {
    Ok(add_source(path, read_input(path)?, sources))
}

/// For a file whose bytes are at hand.
pub fn add_source(path: &Path, bytes: Vec<u8>, sources: &mut Sources) -> FileId {
    sources.add(shown(path), Some(path.to_owned()), bytes)
}

pub(super) fn read_input(path: &Path) -> Result<Vec<u8>> {
    match read_bytes(path, limits::FILE_BYTES)? {
        Some(bytes) => Ok(bytes),
        None => bail!("cannot read {}: there is no such file", path.slashed()),
    }
}

/// Reads at most one byte more than `limit`. `None` if there is no such file.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Option<Vec<u8>>> {
    let size = match fs::metadata(path) {
        Err(error) if is_absent(&error) => return Ok(None),
        Err(error) => return Err(Error::io("read", path)(error)),
        // Opening a pipe would wait for ever.
        Ok(metadata) if !metadata.is_file() => {
            bail!("cannot read {}: it is not a regular file", path.slashed())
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

/// Whether the file has exactly this text.
#[cfg(feature = "cli")]
pub fn holds(path: &Path, text: &str) -> bool {
    read_bytes(path, text.len()).is_ok_and(|own| own.as_deref() == Some(text.as_bytes()))
}

fn is_absent(error: &io::Error) -> bool {
    [io::ErrorKind::NotFound, io::ErrorKind::NotADirectory].contains(&error.kind())
}

/// The real path of a folder. An empty path is the working directory.
pub(super) fn canonical(folder: &Path) -> Result<PathBuf> {
    let real = folder.join(".").canonicalize();
    real.map_err(Error::io("open", folder))
}

/// How messages name a file.
pub fn shown(path: &Path) -> String {
    path.strip_prefix(".").unwrap_or(path).slashed()
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

pub fn is_same_file(first: &Path, second: &Path) -> bool {
    matches!((first.canonicalize(), second.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

/// Whether the folder of `path` lies within `root`, once links are followed.
pub fn is_within(path: &Path, root: &Path) -> bool {
    let folders = (path.parent().map(canonical), canonical(root));
    matches!(folders, (Some(Ok(folder)), Ok(root)) if folder.starts_with(&root))
}

/// Makes `folder` anew, with a link to each path, which need not exist. The folder itself is made
/// to look old, so that only those files can make it look changed.
#[cfg(unix)]
pub fn link_to_each(folder: &Path, paths: &[PathBuf]) -> Result<()> {
    let make = || {
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
        fs::create_dir(folder)?;
        for (index, path) in paths.iter().enumerate() {
            std::os::unix::fs::symlink(std::path::absolute(path)?, folder.join(index.to_string()))?;
        }
        File::open(folder)?.set_modified(std::time::UNIX_EPOCH)
    };
    make().map_err(Error::io("write", folder))
}

/// The nearest file of this name, from the working directory up to the first folder that holds `within`.
pub fn find_upward(name: &str, within: &Path) -> Option<PathBuf> {
    let within = canonical(within).ok()?;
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
