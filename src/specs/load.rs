//! Reads specifications, and the files that they include, into memory.

use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};

use super::asciidoc::{Includes, include_target};
use super::definitions::{self, Specification};
use crate::base::error::{Result, bail};
use crate::base::paths::Slashed;
use crate::base::source::{FileId, Sources};
use crate::base::text::clip;
use crate::base::{limits, parallel};
use crate::disk::{self, read_source};

/// The specifications that were loaded, before they are read.
#[derive(Default)]
pub struct Files {
    pub documents: Vec<FileId>,
    pub includes: Includes,
}

impl Files {
    /// A file that another includes is read as a part of that one.
    pub fn read(&self, sources: &Sources) -> Vec<Specification> {
        let read = |&file: &FileId| definitions::read(sources, &self.includes, file);
        let mut specifications = parallel::map(&self.documents, read);
        let mut parts = HashSet::default();
        for specification in &specifications {
            if !parts.contains(&specification.file) {
                parts.extend(specification.included.iter().copied());
            }
        }
        specifications.retain(|own| !parts.contains(&own.file) && !own.is_empty());
        specifications
    }
}

/// `path` is one file, or a folder with specifications at any depth.
pub fn load(path: &Path, sources: &mut Sources) -> Result<Vec<Specification>> {
    let specifications = files(path, sources)?.read(sources);
    if specifications.is_empty() {
        bail!(
            "{} holds no specification: no extension's name, and no table of entries",
            path.slashed()
        );
    }
    Ok(specifications)
}

pub fn files(path: &Path, sources: &mut Sources) -> Result<Files> {
    let (folder, documents) = if disk::is_folder(path) {
        (path, documents_in(path)?)
    } else {
        (path.parent().unwrap_or(path), vec![path.to_owned()])
    };
    let mut loader = Loader {
        folder: disk::real_path(&folder.join(".")),
        sources,
        loaded: HashMap::default(),
        pending: Vec::new(),
    };
    let mut files = Files::default();
    for document in documents {
        let file = loader.load(&document)?;
        if !files.documents.contains(&file) {
            files.documents.push(file);
        }
    }
    while let Some((file, path)) = loader.pending.pop() {
        let lines = loader.sources[file].text.lines();
        let targets: Vec<String> = lines
            .filter_map(include_target)
            .map(str::to_owned)
            .collect();
        for target in targets {
            let included = loader.include(&path, &target);
            files.includes.insert((file, target), included);
        }
    }
    Ok(files)
}

fn documents_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut documents = Vec::new();
    for path in disk::files_under(folder) {
        let path = path?;
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if extension == "asciidoc" || extension == "adoc" {
            documents.push(path);
        }
        if documents.len() > limits::SPECIFICATIONS {
            bail!(
                "{} holds more than the limit of {} specifications",
                folder.slashed(),
                limits::SPECIFICATIONS
            );
        }
    }
    if documents.is_empty() {
        bail!("{} holds no .asciidoc file", folder.slashed());
    }
    Ok(documents)
}

struct Loader<'a> {
    /// Without links. No include leaves it.
    folder: PathBuf,
    sources: &'a mut Sources,
    /// By the path without links.
    loaded: HashMap<PathBuf, FileId>,
    /// The files whose includes are still to be loaded.
    pending: Vec<(FileId, PathBuf)>,
}

impl Loader<'_> {
    fn load(&mut self, path: &Path) -> Result<FileId> {
        let real = disk::real_path(path);
        if let Some(&file) = self.loaded.get(&real) {
            return Ok(file);
        }
        let file = read_source(path, self.sources)?;
        self.loaded.insert(real, file);
        self.pending.push((file, path.to_owned()));
        Ok(file)
    }

    fn include(&mut self, from: &Path, target: &str) -> std::result::Result<FileId, String> {
        let path = from.with_file_name("").join(target);
        // One answer for both, so that a document cannot find out which files there are elsewhere.
        if !(disk::exists(&path) && disk::real_path(&path).starts_with(&self.folder)) {
            return Err(format!(
                "`{}` is no file inside the folder of the specifications",
                clip(target)
            ));
        }
        self.load(&path).map_err(|error| error.to_string())
    }
}
