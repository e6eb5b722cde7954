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

/// `path` is one file, or a folder with specifications at any depth.
pub fn load(path: &Path, sources: &mut Sources) -> Result<Vec<Specification>> {
    let (documents, includes) = load_files(path, sources)?;
    let read = |&file: &FileId| definitions::read(sources, &includes, file);
    let mut specifications = parallel::map(&documents, read);
    // A file that another includes is read as a part of that one.
    let mut parts = HashSet::default();
    for specification in &specifications {
        if !parts.contains(&specification.file) {
            parts.extend(specification.included.iter().copied());
        }
    }
    specifications.retain(|own| !parts.contains(&own.file) && !own.is_empty());
    if specifications.is_empty() {
        bail!(
            "{} holds no specification: no extension's name, and no table of entries",
            path.slashed()
        );
    }
    Ok(specifications)
}

pub(super) fn load_files(path: &Path, sources: &mut Sources) -> Result<(Vec<FileId>, Includes)> {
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
    let (mut files, mut includes) = (Vec::new(), Includes::default());
    for document in documents {
        let file = loader.load(&document)?;
        if !files.contains(&file) {
            files.push(file);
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
            includes.insert((file, target), included);
        }
    }
    Ok((files, includes))
}

fn documents_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut documents = Vec::new();
    for path in disk::files_under(folder) {
        let path = path?;
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        // One in another format is taken, to be reported, if it is named for an extension or a set.
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_foreign = definitions::foreign_format(&path).is_some()
            && (stem.starts_with("SPV_") || stem.starts_with("NonSemantic."));
        if extension == "asciidoc" || extension == "adoc" || is_foreign {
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
