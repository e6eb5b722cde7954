//! What the user asks of `add`.

use std::path::{Path, PathBuf};

use crate::base::error::{Result, bail};
use crate::base::paths::Slashed;
use crate::disk::{self, Location, real_path};
use crate::model::grammar::Version;
use crate::model::input::{CURRENT, Origin, set_in_file_name};
use crate::model::manifest::{FACTS_FILE_NAME, FILE_NAME};
use crate::specs::link::Statement;

// The doc comments are `--help` text.
#[derive(clap::Args)]
pub struct Request {
    /// Also correct the operands, capabilities and status of the entries that the registry has
    #[arg(long)]
    pub update: bool,
    /// With --update: change only this entry, even where the change narrows it (repeatable)
    #[arg(long, value_name = "ENTRY", requires = "update")]
    pub only: Vec<String>,
    /// Mark the new entries as provisional, and keep that mark on the others
    #[arg(long)]
    pub provisional: bool,
    /// Add the table with this title as a kind, though no operand takes it (repeatable)
    #[arg(long = "kind", value_name = "KIND")]
    pub kinds: Vec<String>,
    /// `None` to write to the registry itself.
    #[arg(skip)]
    pub overlay: Option<Overlay>,
    /// Where the registry's manifest is, or would be.
    #[arg(skip)]
    pub manifest_folder: PathBuf,
}

impl Request {
    pub fn selects(&self, statement: &Statement) -> bool {
        self.only.is_empty() || self.only.iter().any(|word| statement.is_called(word))
    }
}

pub struct Overlay {
    pub folder: PathBuf,
    /// The file for core's entries, if the user names one.
    pub core_file: Option<PathBuf>,
}

impl Overlay {
    /// `path` is a folder, or a `.json` file in one. Neither need exist.
    pub fn at(path: &Path, registry: &Location) -> Result<Self> {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let is_file = name.ends_with(".json");
        let folder = match path.parent() {
            Some(folder) if is_file => Path::new(".").join(folder),
            _ => path.to_owned(),
        };
        let fault = if [FILE_NAME, FACTS_FILE_NAME].contains(&name.as_str()) {
            "is the name of a manifest"
        } else if set_in_file_name(&name).is_some() {
            "is the name of a set's grammar, which `add` chooses by itself"
        } else if name.ends_with(".xml") || (disk::exists(&folder) && !disk::is_folder(&folder)) {
            "is neither a folder nor a .json file in one"
        } else if is_file && name.starts_with('.') {
            "is a hidden file, which nothing reads"
        } else if registry.origin != Origin::Builtin && is_part_of(&folder, registry) {
            "is a part of the registry, and no overlay; leave out --into to write to the registry"
        } else {
            let core_file = is_file.then(|| path.to_owned());
            return Ok(Self { folder, core_file });
        };
        bail!("--into {} {fault}", path.slashed())
    }
}

/// Whether the registry reads the folder's files as its own, or would if they were there.
fn is_part_of(folder: &Path, registry: &Location) -> bool {
    // Of a folder that is still to be made, only the start can be resolved.
    let folder = Path::new(".").join(folder);
    let start = folder
        .ancestors()
        .find(|start| disk::exists(start))
        .unwrap_or(&folder);
    let folder = real_path(start).join(folder.strip_prefix(start).unwrap_or(&folder));
    let [root, manifest_folder] =
        [&registry.root, &registry.manifest_folder].map(|own| real_path(&own.join(".")));
    let edition = folder
        .strip_prefix(&root)
        .ok()
        .and_then(|within| within.iter().next()?.to_str());
    folder == root
        || folder == manifest_folder
        || edition.is_some_and(|name| {
            name == CURRENT || matches!(Version::parse(name), Some(Version::Release(..)))
        })
}
