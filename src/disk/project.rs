//! Finds and reads the files of a user's project.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use ignore::{DirEntry, WalkBuilder};

use super::files::{read_input, shown};
use super::repository::{Repository, work_tree_of};
use super::{ledger, real_path};
use crate::base::error::{Error, Result, bail};
use crate::base::limits;
use crate::base::paths::Slashed;

const HEADERS: &str = "h hh hp hpp hpp11 hxx h++ cuh def inc inl ipp tcc tpp txx hlsli";
/// C and C++, and the languages that can include their headers.
const UNITS: &str =
    "c cc cp cpp cxx c++ ccm cppm cxxm ixx m mm cl clcpp cu hip hlsl metal slang td";
const PROSE: &str = "adoc asciidoc diff htm html log markdown md patch rst";
const PROSE_NAMES: &str = "changelog changes news readme";
/// Extensions that follow the real one, in a file that the build fills in, such as `config.h.in`.
const TEMPLATES: &str = "in cmake cmakein j2 jinja template tmpl";

#[derive(Clone, Copy, PartialEq)]
pub enum FileType {
    Header,
    /// A translation unit of C, C++ or a language like them.
    Unit,
    Rust,
    Prose,
    Other,
}

impl FileType {
    fn of(path: &Path) -> Self {
        let is_among = |part: Option<&OsStr>, list: &str| {
            part.is_some_and(|part| list.split(' ').any(|it| part.eq_ignore_ascii_case(it)))
        };
        let extension = path.extension();
        if is_among(extension, HEADERS) {
            Self::Header
        } else if is_among(extension, UNITS) {
            Self::Unit
        } else if is_among(extension, "rs") {
            Self::Rust
        } else if is_among(extension, TEMPLATES) {
            Self::of(&path.with_extension(""))
        } else if is_among(extension, PROSE)
            || is_among(path.file_stem(), PROSE_NAMES)
            || path.ends_with(ledger::FILE_NAME)
        {
            Self::Prose
        } else {
            Self::Other
        }
    }

    fn is_source(self) -> bool {
        matches!(self, Self::Header | Self::Unit | Self::Rust)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    OtherLanguage,
    Ignored,
    Generated,
    /// A link to nothing or to a folder around it, a pipe, and the like.
    NoFile,
}

impl Reason {
    pub fn words(self) -> &'static str {
        match self {
            Self::OtherLanguage => "not C, C++ or Rust",
            Self::Ignored => "ignored by git",
            Self::Generated => "generated from the registry",
            Self::NoFile => "leading to no file",
        }
    }
}

pub struct PassedOver {
    pub name: String,
    pub reason: Reason,
}

pub struct ProjectFile {
    pub path: PathBuf,
    pub file_type: FileType,
}

impl ProjectFile {
    pub fn name(&self) -> String {
        shown(&self.path)
    }

    pub fn base_name(&self) -> &str {
        let name = self.path.file_name().and_then(|name| name.to_str());
        name.unwrap_or_default()
    }

    pub fn passed_over(&self, reason: Reason) -> PassedOver {
        let name = self.name();
        PassedOver { name, reason }
    }

    /// Bytes that are not UTF-8 are replaced: in source code, they stand in comments and strings.
    /// `None` if it is not named as source, and is no text that can be read.
    pub fn read(&self) -> Result<Option<String>> {
        match self.text() {
            Err(_) if !self.file_type.is_source() => Ok(None),
            text => text.map(Some),
        }
    }

    fn text(&self) -> Result<String> {
        let (name, limit) = (self.name(), limits::FILE_BYTES);
        let bytes = read_input(&self.path)?;
        if bytes.contains(&0) {
            bail!("{name} holds a NUL byte, as UTF-16 does; save it as UTF-8");
        }
        let text = String::from_utf8(bytes)
            .unwrap_or_else(|fault| String::from_utf8_lossy(fault.as_bytes()).into_owned());
        if text.len() > limit {
            bail!("{name} is larger than the limit of {} MiB", limit >> 20);
        }
        let text = text.trim_start_matches('\u{feff}');
        // With only carriage returns for line ends, the first `//` would hide all the rest.
        Ok(match text.contains('\n') {
            true => text.to_owned(),
            false => text.replace('\r', "\n"),
        })
    }
}

/// Every file under the roots is in one of the two lists.
#[derive(Default)]
pub struct Listing {
    pub files: Vec<ProjectFile>,
    pub passed_over: Vec<PassedOver>,
}

/// A root may be any file, which is then read as source.
pub fn list(roots: &[PathBuf]) -> Result<Listing> {
    let mut lister = Lister::default();
    for root in roots {
        fs::metadata(root).map_err(Error::io("read", root))?;
        lister.has_source = false;
        lister.folders.push_back(root.clone());
        // Links come last, so that a file has its own name if it is also under the root.
        while let Some(folder) = lister.folders.pop_front() {
            lister.walk(&folder)?;
        }
        if !lister.has_source {
            bail!(
                "{} holds no C, C++ or Rust file, other than what git ignores",
                root.slashed()
            );
        }
    }
    let mut listing = lister.listing;
    let unread = lister.unread.into_iter();
    let unread = unread.filter(|(real, _)| !lister.seen.contains(real));
    listing.passed_over.extend(unread.map(|(_, file)| file));
    Ok(listing)
}

#[derive(Default)]
struct Lister {
    listing: Listing,
    /// The real paths of the listing's files, and of the linked folders.
    seen: HashSet<PathBuf>,
    /// The files that were passed over, by real path. Another root may yet read one of them.
    unread: HashMap<PathBuf, PassedOver>,
    folders: VecDeque<PathBuf>,
    has_source: bool,
    /// A cache: the folder that was last asked about, and the top of its work tree.
    last_folder: (PathBuf, Option<PathBuf>),
    /// The files that git tracks, by the top of their work tree. `None` if git cannot say.
    tracked: HashMap<PathBuf, Option<HashSet<PathBuf>>>,
}

impl Lister {
    fn walk(&mut self, root: &Path) -> Result<()> {
        let real_root = real_path(root);
        // An unpacked archive keeps its own ignore files, but those above it are not about it.
        let is_in_repository = work_tree_of(&real_root).is_some();
        let mut walk = WalkBuilder::new(root);
        walk.hidden(false)
            .ignore(false)
            .require_git(is_in_repository)
            .parents(is_in_repository)
            .filter_entry(|entry| entry.file_name() != ".git")
            .sort_by_file_name(Ord::cmp);
        let unreadable = |error| Error::new(format!("cannot read the source: {error}"));
        let unignored = walk.build().map(|entry| entry.map(DirEntry::into_path));
        let unignored: HashSet<PathBuf> = unignored
            .collect::<std::result::Result<_, _>>()
            .map_err(unreadable)?;

        // Only an ignored folder can fail to open now, and nothing in it would be read.
        for entry in walk.standard_filters(false).build().flatten() {
            let path = entry.path();
            let is_link = entry.depth() > 0 && entry.path_is_symlink();
            if !is_link && path.is_dir() {
                continue;
            }
            let within = path.strip_prefix(root).unwrap_or(path);
            let own_place = real_root.join(within).components().collect::<PathBuf>();
            if !unignored.contains(path) && !self.is_tracked(&own_place) {
                self.pass_over(own_place, path, Reason::Ignored);
                continue;
            }
            let real = if is_link {
                real_path(path)
            } else {
                own_place.clone()
            };
            if path.is_file() {
                self.add(real, path, entry.depth() == 0);
            } else if !path.is_dir() || own_place.starts_with(&real) {
                self.pass_over(own_place, path, Reason::NoFile);
            } else if self.seen.insert(real) {
                self.folders.push_back(path.to_owned());
            }
        }
        Ok(())
    }

    fn add(&mut self, real: PathBuf, path: &Path, is_named: bool) {
        let file_type = match FileType::of(path) {
            other if is_named && !other.is_source() => FileType::Unit,
            file_type => file_type,
        };
        self.has_source |= file_type.is_source();
        // A file that was seen under another name is listed again if only this link's name marks it
        // as source.
        let is_new = self.seen.insert(real.clone());
        if is_new || (file_type.is_source() && !FileType::of(&real).is_source()) {
            let path = path.to_owned();
            self.listing.files.push(ProjectFile { path, file_type });
        }
    }

    fn pass_over(&mut self, real: PathBuf, path: &Path, reason: Reason) {
        let name = shown(path);
        let first = self.unread.entry(real);
        first.or_insert(PassedOver { name, reason });
    }

    /// If git cannot say, the file counts as tracked, and so is read.
    fn is_tracked(&mut self, real: &Path) -> bool {
        let folder = real.parent().unwrap_or(real);
        if self.last_folder.0 != folder {
            self.last_folder = (folder.into(), work_tree_of(folder).map(PathBuf::from));
        }
        let Some(top) = &self.last_folder.1 else {
            return false;
        };
        let tracked = self.tracked.entry(top.to_owned());
        let tracked = tracked.or_insert_with(|| tracked_files(top).ok());
        tracked.as_ref().is_none_or(|files| files.contains(real))
    }
}

fn tracked_files(top: &Path) -> Result<HashSet<PathBuf>> {
    let repository = Repository::holding(top)?;
    let names = repository.git(&["ls-files", "-z"])?;
    let paths = names.split('\0').map(|name| repository.top.join(name));
    Ok(paths.collect())
}
