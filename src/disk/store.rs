//! The three places that files come from: the disk, the binary and a git revision.

use std::path::{Path, PathBuf};

use super::builtin::Builtin;
use super::files::{entries, read_input, read_source, shown};
use crate::base::error::Result;
use crate::base::source::{FileId, Sources};
use crate::base::text::with_lf;

#[derive(Clone)]
pub enum Store {
    Disk,
    Builtin(Builtin),
    #[cfg(feature = "cli")]
    Git(std::rc::Rc<super::git::Revision>),
}

impl Store {
    /// The sorted names in a folder, hidden ones aside; none if there is no such folder.
    pub fn list(&self, folder: &Path) -> Result<Vec<String>> {
        let paths: Vec<PathBuf> = match self {
            Self::Disk => entries(folder)?,
            Self::Builtin(root) => root.entries(folder)?,
            #[cfg(feature = "cli")]
            Self::Git(revision) => revision.entries(folder)?,
        };
        let names = paths.iter().filter_map(|path| path.file_name());
        let mut names = Vec::from_iter(names.map(|name| name.to_string_lossy().into_owned()));
        names.retain(|name| !name.starts_with('.'));
        names.sort();
        Ok(names)
    }

    pub fn read(&self, path: &Path, sources: &mut Sources) -> Result<FileId> {
        match self {
            Self::Disk => read_source(path, sources),
            _ => Ok(sources.add(self.name_of(path), None, self.bytes(path)?)),
        }
    }

    pub fn bytes(&self, path: &Path) -> Result<Vec<u8>> {
        match self {
            Self::Disk => read_input(path),
            Self::Builtin(root) => root.bytes(path),
            #[cfg(feature = "cli")]
            Self::Git(revision) => revision.bytes(path),
        }
    }

    /// With neither a BOM nor carriage returns.
    pub fn text(&self, path: &Path) -> Result<String> {
        let bytes = self.bytes(path)?;
        let text = String::from_utf8_lossy(&bytes);
        Ok(with_lf(text.trim_start_matches('\u{feff}')).into())
    }

    pub fn is_folder(&self, path: &Path) -> Result<bool> {
        match self {
            Self::Disk => Ok(path.join(".").is_dir()),
            Self::Builtin(root) => Ok(!root.entries(path)?.is_empty()),
            #[cfg(feature = "cli")]
            Self::Git(revision) => revision.is(super::git::ObjectType::Folder, path),
        }
    }

    /// Whether the folder lists this name.
    pub fn has(&self, folder: &Path, name: &str) -> bool {
        self.list(folder)
            .is_ok_and(|names| names.iter().any(|it| it == name))
    }

    /// A revision knows nothing of a path outside its repository.
    pub fn knows(&self, path: &Path) -> bool {
        self.is_folder(path).is_ok()
    }

    #[cfg(feature = "cli")]
    pub fn is_file(&self, path: &Path) -> Result<bool> {
        match self {
            Self::Git(revision) => revision.is(super::git::ObjectType::File, path),
            _ => Ok(path.is_file()),
        }
    }

    /// How messages name a file.
    pub fn name_of(&self, path: &Path) -> String {
        match self {
            Self::Disk => shown(path),
            Self::Builtin(_) => format!("builtin:{}", shown(path)),
            #[cfg(feature = "cli")]
            Self::Git(revision) => format!("git:{}:{}", revision.name, shown(path)),
        }
    }
}
