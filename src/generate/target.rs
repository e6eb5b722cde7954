//! A target is a folder of templates with a target.json that lists its outputs.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::view::Layout;
use crate::base::source::{Source, Sources, Span};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::INVALID_MANIFEST;
use crate::disk::TemplateFiles;
use crate::json;
use crate::model::manifest::words::is_word;

pub const FILE_NAME: &str = "target.json";

pub struct Targets<'a> {
    pub sources: &'a Sources,
    pub files: &'a TemplateFiles,
    pub(super) by_name: BTreeMap<&'a str, Target>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Target {
    /// Whether a bare `generate` includes it; true unless stated.
    pub(super) default: Option<bool>,
    /// A promise that the templates read members and entries only through the `rows` filter. A
    /// breach would print nonsense in silence, so it counts only where our tests see the output.
    #[serde(default)]
    packed: bool,
    pub outputs: Vec<Output>,
}

impl Target {
    pub fn layout(&self) -> Layout {
        if self.packed {
            Layout::Packed
        } else {
            Layout::Maps
        }
    }
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an object with a template and a path"
)]
pub struct Output {
    /// Absent for a copy of the registry's own file.
    pub template: Option<String>,
    pub path: String,
    #[serde(default)]
    pub each: Each,
    /// A file of the user's own at this path stays, even with `--force`.
    #[serde(default)]
    pub yields: bool,
    /// An adopted tree gets it only by `generate.also`, as trees were adopted before it existed.
    #[serde(default)]
    pub on_request: bool,
    #[serde(skip)]
    pub span: Span,
}

/// What an output is made for, once each.
#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Each {
    #[default]
    Registry,
    Edition,
    /// Of the current edition.
    Set,
    EditionSet,
    GrammarFile,
    ReservationsFile,
}

impl<'a> Targets<'a> {
    pub fn read(sources: &'a Sources, files: &'a TemplateFiles) -> Result<Self, Finding> {
        let listed = files.iter().filter_map(|(name, file)| {
            Some((name.strip_suffix(FILE_NAME)?.strip_suffix('/')?, *file))
        });
        let mut by_name = BTreeMap::new();
        let mut builtin = BTreeSet::new();
        for (name, file) in listed {
            by_name.insert(name, read_target(name, &sources[file])?);
            if sources[file].path.is_none() {
                builtin.insert(name);
            }
        }
        // A built-in target's promise does not bind a user's file, in its folder or in a shared one.
        let users_files = files
            .iter()
            .filter(|(_, file)| sources[**file].path.is_some());
        let users_folders =
            BTreeSet::from_iter(users_files.filter_map(|(name, _)| name.split('/').next()));
        let shares_a_file = users_folders
            .iter()
            .any(|folder| !by_name.contains_key(folder));
        for (name, target) in &mut by_name {
            if !builtin.contains(name) || shares_a_file || users_folders.contains(name) {
                target.packed = false;
            }
        }
        Ok(Self {
            sources,
            files,
            by_name,
        })
    }
}

fn read_target(name: &str, source: &Source) -> Result<Target, Finding> {
    let tree = json::parse(source)?;
    if !is_word(name) {
        return Err(INVALID_MANIFEST
            .at(
                tree.head(),
                format!("the target name `{name}` is not made of letters, digits and . _ - +"),
            )
            .help("rename the folder"));
    }
    let mut target: Target =
        serde_json::from_str(&source.text).map_err(|error| json::describe(source, &error))?;
    for (output, node) in target.outputs.iter_mut().zip(tree.items_of("outputs")) {
        output.span = node.get("path").unwrap_or(node).span;
    }
    Ok(target)
}
