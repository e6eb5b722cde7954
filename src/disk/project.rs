//! Finds and reads the source files of a user's project.

use std::fs;
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use ignore::WalkBuilder;

use super::files::read_input;
use super::real_path;
use crate::base::error::{Error, Result, bail};
use crate::base::limits;

const RUST: &str = "rs";
const HEADERS: &[&str] = &[
    "h", "hh", "hpp", "hpp11", "hxx", "h++", "cuh", "def", "inc", "inl", "ipp", "tcc", "tpp",
];
const UNITS: &[&str] = &[
    "c", "cc", "cpp", "cxx", "c++", "cppm", "cu", "ixx", "m", "mm",
];

pub struct SourceFile {
    pub path: PathBuf,
}

impl SourceFile {
    pub fn name(&self) -> String {
        let path = self.path.strip_prefix(".").unwrap_or(&self.path);
        path.display().to_string()
    }

    fn has_extension(&self, extensions: &[&str]) -> bool {
        let own = self.path.extension().unwrap_or_default();
        extensions
            .iter()
            .any(|extension| own.eq_ignore_ascii_case(extension))
    }

    pub fn is_rust(&self) -> bool {
        self.has_extension(&[RUST])
    }

    pub fn is_header(&self) -> bool {
        self.has_extension(HEADERS)
    }

    /// Bytes that are not UTF-8 are replaced: in source code, they stand in comments and strings.
    pub fn read(&self) -> Result<String> {
        let name = self.name();
        let too_large = || {
            Error::new(format!(
                "{name} is larger than the limit of {} MiB",
                limits::FILE_BYTES >> 20
            ))
        };
        let bytes = read_input(&self.path)?;
        if bytes.len() > limits::FILE_BYTES {
            return Err(too_large());
        }
        if bytes.contains(&0) {
            bail!("{name} holds a NUL byte, as UTF-16 does; save it as UTF-8");
        }
        let text = String::from_utf8_lossy(&bytes);
        if text.len() > limits::FILE_BYTES {
            return Err(too_large());
        }
        Ok(text.trim_start_matches('\u{feff}').to_owned())
    }
}

/// The C, C++ and Rust files under each root that git does not ignore. A root may be any file.
pub fn source_files(roots: &[PathBuf]) -> Result<Vec<SourceFile>> {
    let (mut files, mut seen) = (Vec::new(), HashSet::default());
    for root in roots {
        let found = under(root)?;
        if found.is_empty() {
            bail!(
                "{} holds no C, C++ or Rust file, other than what git ignores",
                root.display()
            );
        }
        files.extend(
            found
                .into_iter()
                .filter(|file| seen.insert(real_path(&file.path))),
        );
    }
    Ok(files)
}

fn under(root: &Path) -> Result<Vec<SourceFile>> {
    fs::metadata(root).map_err(Error::io("read", root))?;
    // An unpacked archive keeps its own ignore files, but those above it are not about it.
    let is_in_repository = real_path(root)
        .ancestors()
        .any(|folder| folder.join(".git").exists());
    let walk = WalkBuilder::new(root)
        .hidden(false)
        .ignore(false)
        .require_git(is_in_repository)
        .parents(is_in_repository)
        .filter_entry(|entry| entry.file_name() != ".git")
        .sort_by_file_name(Ord::cmp)
        .build();
    let mut files = Vec::new();
    for entry in walk {
        let entry =
            entry.map_err(|error| Error::new(format!("cannot read the source: {error}")))?;
        let is_named = entry.depth() == 0;
        let file = SourceFile {
            path: entry.into_path(),
        };
        let is_source = file.is_rust() || file.is_header() || file.has_extension(UNITS);
        if (is_named || is_source) && file.path.is_file() {
            files.push(file);
        }
    }
    Ok(files)
}
