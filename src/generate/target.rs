//! A target is a folder of templates with a target.json that lists its outputs.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::base::source::{Source, Sources, Span};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::INVALID_MANIFEST;
use crate::disk::TemplateFiles;
use crate::json::{self, Node};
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
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "a build script names its target")
    )]
    default: Option<bool>,
    pub outputs: Vec<Output>,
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
        let by_name = listed
            .map(|(name, file)| Ok((name, read_target(name, &sources[file])?)))
            .collect::<Result<_, Finding>>()?;
        Ok(Self {
            sources,
            files,
            by_name,
        })
    }

    /// The named targets, or the default ones if none is named.
    #[cfg(feature = "cli")]
    pub fn select(&self, names: &[String]) -> crate::base::error::Result<Vec<&'a str>> {
        if let Some(unknown) = names
            .iter()
            .find(|name| !self.by_name.contains_key(name.as_str()))
        {
            use crate::base::{error::bail, text::advise_choice};
            bail!(
                "there is no target `{unknown}`; {}",
                advise_choice(unknown, self.by_name.keys().copied())
            );
        }
        let is_selected = |name: &str, target: &Target| {
            if names.is_empty() {
                target.default != Some(false)
            } else {
                names.iter().any(|named| named == name)
            }
        };
        Ok(self
            .by_name
            .iter()
            .filter(|(name, target)| is_selected(name, target))
            .map(|(name, _)| *name)
            .collect())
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
    for (output, node) in target
        .outputs
        .iter_mut()
        .zip(tree.get("outputs").map_or(&[][..], Node::items))
    {
        output.span = node.get("path").unwrap_or(node).span;
    }
    Ok(target)
}
