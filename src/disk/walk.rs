//! Lists the files below a folder.

use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};
use crate::base::paths::Slashed;

/// At any depth and in order. Links are followed, and hidden files and folders passed over.
/// A link that leads nowhere is listed, so that it fails only for whoever opens it.
pub fn files_under(folder: &Path) -> impl Iterator<Item = Result<PathBuf>> {
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.standard_filters(false)
        .hidden(true)
        .follow_links(true)
        .sort_by_file_name(Ord::cmp);
    walk.build().filter_map(|entry| match entry {
        Ok(entry) if entry.path().is_dir() => None,
        Ok(entry) => Some(Ok(entry.into_path())),
        Err(ignore::Error::WithPath { path, .. }) if path.is_symlink() && !path.exists() => {
            Some(Ok(path))
        }
        Err(cause) => Some(Err(Error::new(format!(
            "cannot list {}: {cause}",
            folder.slashed()
        )))),
    })
}
