//! Writes a set of files so that each is whole, old or new, whenever the process dies.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result, bail};
use crate::base::text::count;

const TEMPORARY_SUFFIX: &str = ".spvreg-tmp";

/// Stages every file before it replaces the first, so that a full disk changes nothing.
pub struct Transaction {
    root: PathBuf,
    /// Whether to wait until each file is on the disk. That is slow, but a user's edit has no other
    /// copy.
    durable: bool,
    /// Pairs of a temporary file and its destination.
    staged: Vec<(PathBuf, PathBuf)>,
    made_folders: Vec<PathBuf>,
    swept: BTreeSet<PathBuf>,
    _lock: Option<File>,
}

impl Transaction {
    /// Waits for other runs in `root`. Where folders cannot be locked, each file is still whole.
    pub fn begin(root: &Path, durable: bool) -> Result<Self> {
        let root = if root.as_os_str().is_empty() {
            Path::new(".")
        } else {
            root
        };
        let mut transaction = Self {
            root: root.to_owned(),
            durable,
            staged: Vec::new(),
            made_folders: Vec::new(),
            swept: BTreeSet::new(),
            _lock: None,
        };
        transaction.make_folder(root)?;
        transaction._lock = File::open(root).ok().filter(|folder| folder.lock().is_ok());
        Ok(transaction)
    }

    /// Removes the temporary files that a killed run left in the folder of `path`.
    pub fn sweep_beside(&mut self, path: &Path) {
        let folder = folder_of(path);
        // By its real path, or a second spelling would sweep what this run has staged since.
        if self.swept.insert(real_path(folder)) {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            for entry in entries {
                if entry
                    .file_name()
                    .to_string_lossy()
                    .ends_with(TEMPORARY_SUFFIX)
                {
                    // If this fails, the next run tries again.
                    let _ = fs::remove_file(entry.path());
                }
            }
        }
    }

    pub fn stage(&mut self, path: &Path, text: &str) -> Result<()> {
        let mut destination = path.to_owned();
        let mut old = fs::symlink_metadata(path).ok();
        if old.as_ref().is_some_and(fs::Metadata::is_symlink) {
            destination = real_path(path);
            old = fs::metadata(path).ok();
        }
        let folder = folder_of(&destination);
        self.make_folder(folder)?;
        self.sweep_beside(&destination);
        let temporary = folder.join(format!(
            ".{}-{}{TEMPORARY_SUFFIX}",
            std::process::id(),
            self.staged.len()
        ));
        self.staged.push((temporary.clone(), destination));
        let write = || {
            let mut file = File::create_new(&temporary)?;
            if let Some(old) = &old {
                file.set_permissions(old.permissions())?;
            }
            file.write_all(text.as_bytes())?;
            if self.durable {
                file.sync_all()
            } else {
                Ok(())
            }
        };
        write().map_err(Error::io("write", path))
    }

    /// Puts the staged files in place, in the order in which they were staged.
    pub fn commit(&mut self) -> Result<()> {
        for (done, (temporary, destination)) in self.staged.iter().enumerate() {
            if let Err(cause) = fs::rename(temporary, destination) {
                bail!(
                    "{}; of {}, {done} are new and the others old. Close any program that holds it open, and run the command again to finish",
                    Error::io("replace", destination)(cause),
                    count(self.staged.len(), "file")
                );
            }
        }
        self.staged.clear();
        self.made_folders.clear();
        Ok(())
    }

    /// Removes a file, and the folders below the root that it leaves empty.
    pub fn remove(&self, path: &Path) -> Result<()> {
        match fs::remove_file(path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                return Err(Error::io("remove", path)(error));
            }
            _ => {}
        }
        let folders = path.ancestors().skip(1);
        for folder in
            folders.take_while(|folder| *folder != self.root && folder.starts_with(&self.root))
        {
            if fs::remove_dir(folder).is_err() {
                break;
            }
        }
        Ok(())
    }

    fn make_folder(&mut self, folder: &Path) -> Result<()> {
        let missing: Vec<_> = folder
            .ancestors()
            .take_while(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
            .collect();
        if !missing.is_empty() {
            self.made_folders
                .extend(missing.into_iter().rev().map(Path::to_owned));
            fs::create_dir_all(folder).map_err(Error::io("create the folder", folder))?;
        }
        Ok(())
    }
}

impl Drop for Transaction {
    /// Undoes what was not committed, as far as the disk allows.
    fn drop(&mut self) {
        for (temporary, _) in &self.staged {
            let _ = fs::remove_file(temporary);
        }
        for folder in self.made_folders.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// The path with its links followed, even a last one that leads to no file yet.
pub fn real_path(path: &Path) -> PathBuf {
    path.canonicalize()
        .or_else(|_| fs::read_link(path).map(|target| folder_of(path).join(target)))
        .unwrap_or_else(|_| path.to_owned())
}
