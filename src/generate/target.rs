//! A target is a folder of templates with a target.json that lists its outputs.

use std::collections::BTreeMap;

use serde::Deserialize;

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
    /// Some template defines a component, which can read a variable that its caller never names.
    pub(super) has_components: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Target {
    /// Whether a bare `generate` includes it; true unless stated.
    pub(super) default: Option<bool>,
    /// Stored files may have this key, which no longer has an effect.
    #[serde(default, rename = "packed")]
    _packed: bool,
    pub outputs: Vec<Output>,
}

#[derive(Clone, Deserialize)]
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
    /// An adopted tree gets this output only if `generate.also` names it. It is for outputs that
    /// are newer than some trees' adoption.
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
    /// Each set of the current edition.
    Set,
    EditionSet,
    GrammarFile,
    ReservationsFile,
}

impl<'a> Targets<'a> {
    pub fn read(sources: &'a Sources, files: &'a TemplateFiles) -> Result<Self, Finding> {
        let mut by_name = BTreeMap::new();
        for (path, file) in files {
            if let Some((name, FILE_NAME)) = path.split_once('/') {
                by_name.insert(name, read_target(name, &sources[*file])?);
            }
        }
        let mut texts = files.values().map(|file| &sources[*file].text);
        Ok(Self {
            has_components: texts.any(|text| text.contains("endcomponent")),
            sources,
            files,
            by_name,
        })
    }
}

fn read_target(name: &str, source: &Source) -> Result<Target, Finding> {
    let tree = json::parse(source)?;
    if !is_word(name) {
        let message =
            format!("the target name `{name}` is not made of letters, digits and . _ - +");
        let finding = INVALID_MANIFEST.at(tree.head(), message);
        return Err(finding.help("rename the folder"));
    }
    let mut target: Target =
        serde_json::from_str(&source.text).map_err(|error| json::describe(source, &error))?;
    for (output, node) in target.outputs.iter_mut().zip(tree.items_of("outputs")) {
        output.span = node.get("path").unwrap_or(node).span;
    }
    Ok(target)
}
