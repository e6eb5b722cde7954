//! Which of the loaded files plays which part in a registry.

use crate::base::source::FileId;
use crate::model::manifest::Defaults;

/// The edition that is still edited; the others are frozen.
pub const CURRENT: &str = "unified1";
pub const CORE_FILE: &str = "spirv.core.grammar.json";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// A `registry/` with a manifest.
    Own,
    Khronos,
    Builtin,
}

pub struct Input {
    pub origin: Origin,
    /// States the facts about known sets that the other manifests leave out.
    pub builtin_manifest: FileId,
    pub base: Layer,
    pub overlays: Vec<Layer>,
    /// The base manifest's defaults, with paths that open from the working directory.
    pub defaults: Defaults,
}

/// The registry itself, or one overlay.
#[derive(Default)]
pub struct Layer {
    pub manifest: Option<FileId>,
    pub reservations: Option<FileId>,
    pub grammars: Vec<GrammarFile>,
    /// Files that look like grammars, but are not named as one.
    pub misnamed: Vec<FileId>,
}

pub struct GrammarFile {
    pub edition: String,
    /// `None` for core.
    pub set: Option<String>,
    pub file: FileId,
}

pub fn set_in_file_name(file_name: &str) -> Option<&str> {
    file_name
        .strip_prefix("extinst.")?
        .strip_suffix(".grammar.json")
}

pub fn grammar_file_name(set: Option<&str>) -> String {
    set.map_or(CORE_FILE.to_owned(), |set| {
        format!("extinst.{set}.grammar.json")
    })
}
