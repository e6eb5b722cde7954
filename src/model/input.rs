//! Which of the loaded files plays which part in a registry.

use std::fmt::Display;

use crate::base::source::FileId;
use crate::diagnostic::{Finding, GrammarOf};
use crate::model::manifest::Defaults;

/// The edition that is still edited; the others are frozen.
pub const CURRENT: &str = "unified1";
/// The build files that list the headers one by one.
pub const LISTING_BUILD_FILES: [&str; 2] = ["BUILD.bazel", "BUILD.gn"];
pub const CORE_FILE: &str = "spirv.core.grammar.json";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// A `registry/` with a manifest.
    Own,
    Khronos,
    Builtin,
}

#[derive(Clone)]
pub struct Input {
    pub origin: Origin,
    /// A Khronos tree whose manifest has the outputs written into the tree itself.
    pub is_adopted: bool,
    pub facts: Facts,
    pub base: Layer,
    pub overlays: Vec<Layer>,
    pub kept: Kept,
    pub set_headers: SetHeaders,
    /// The base manifest's defaults, with paths that open from the working directory.
    pub defaults: Defaults,
}

impl Input {
    #[cfg(feature = "cli")]
    pub fn is_in_overlay(&self, file: FileId) -> bool {
        self.overlays
            .iter()
            .flat_map(Layer::files)
            .any(|own| own == file)
    }

    /// The registry itself, then its overlays.
    pub fn layers(&self) -> impl Iterator<Item = &Layer> {
        std::iter::once(&self.base).chain(&self.overlays)
    }
}

/// What the output folder holds that is kept by hand, by its path in that folder.
#[derive(Clone, Default)]
pub struct Kept {
    /// The kept files in the editions' folders.
    pub paths: Vec<String>,
    /// Every file in the editions' folders, and every output that `generate` has written.
    pub listing: Vec<String>,
    /// The headers among the kept files, and the build files.
    pub files: Vec<(String, FileId)>,
}

/// The sets that the facts do not know, and the headers beside the grammars that may be theirs.
#[derive(Clone, Default)]
pub struct SetHeaders {
    pub sets: Vec<String>,
    /// Each with its file name.
    pub files: Vec<(String, FileId)>,
}

/// The file of built-in facts: what is known of Khronos' sets and faults, in a manifest's format.
#[derive(Clone, Copy)]
pub struct Facts {
    pub file: FileId,
    /// Whether the registry has a file of its own, which replaces the copy in the binary.
    pub is_own: bool,
}

/// The registry itself, or one overlay.
#[derive(Clone, Default)]
pub struct Layer {
    pub manifest: Option<FileId>,
    /// The files in `registry.d`, by name.
    pub manifest_parts: Vec<FileId>,
    pub reservations: Option<FileId>,
    pub grammars: Vec<GrammarFile>,
    /// A finding for each file or folder that looks like an input, and is not read.
    pub passed_over: Vec<Finding>,
}

impl Layer {
    /// The manifest, and then its parts. A later file overrides an earlier one.
    pub fn manifests(&self) -> impl Iterator<Item = FileId> {
        self.manifest.iter().chain(&self.manifest_parts).copied()
    }

    pub fn files(&self) -> impl Iterator<Item = FileId> {
        let grammars = self.grammars.iter().map(|grammar| grammar.file);
        grammars.chain(self.reservations).chain(self.manifests())
    }
}

#[derive(Clone)]
pub struct GrammarFile {
    pub edition: String,
    pub of: GrammarOf<String>,
    pub file: FileId,
}

pub fn set_in_file_name(file_name: &str) -> Option<&str> {
    file_name
        .strip_prefix("extinst.")?
        .strip_suffix(".grammar.json")
}

pub fn grammar_file_name(of: &GrammarOf<impl Display>) -> String {
    match of {
        GrammarOf::Core => CORE_FILE.to_owned(),
        GrammarOf::Set(set) => format!("extinst.{set}.grammar.json"),
    }
}
