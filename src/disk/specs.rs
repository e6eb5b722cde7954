//! Reads specifications, and the files that they include, into memory.

use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::read_source;
use crate::base::error::{Error, Result, bail};
use crate::base::limits;
use crate::base::source::{FileId, Sources};
use crate::base::text::clip;
use crate::model::specification::{Files, include_target};

/// `path` is one file, or a folder with specifications at any depth.
pub fn load_specifications(path: &Path, sources: &mut Sources) -> Result<Files> {
    let (folder, documents) = if path.is_dir() {
        (path, documents_in(path)?)
    } else {
        (path.parent().unwrap_or(path), vec![path.to_owned()])
    };
    let mut loader = Loader {
        folder: folder
            .join(".")
            .canonicalize()
            .map_err(Error::io("read", path))?,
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
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.standard_filters(false)
        .hidden(true)
        .follow_links(true)
        .sort_by_file_name(Ord::cmp);
    let mut documents = Vec::new();
    for entry in walk.build() {
        let entry = entry
            .map_err(|cause| Error::new(format!("cannot list {}: {cause}", folder.display())))?;
        let extension = entry
            .path()
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase();
        if (extension == "asciidoc" || extension == "adoc") && !entry.path().is_dir() {
            documents.push(entry.into_path());
        }
        if documents.len() > limits::SPECIFICATIONS {
            bail!(
                "{} holds more than the limit of {} specifications",
                folder.display(),
                limits::SPECIFICATIONS
            );
        }
    }
    if documents.is_empty() {
        bail!("{} holds no .asciidoc file", folder.display());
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
        let real = super::real_path(path);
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
        if !path
            .canonicalize()
            .is_ok_and(|real| real.starts_with(&self.folder))
        {
            return Err(format!(
                "`{}` is no file inside the folder of the specifications",
                clip(target)
            ));
        }
        self.load(&path).map_err(|error| error.to_string())
    }
}
