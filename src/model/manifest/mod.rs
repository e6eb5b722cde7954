//! `registry.json`: the facts that no grammar states.

mod set;
mod vendors;
mod waiver;
pub mod words;

use std::collections::BTreeMap;
use std::path::PathBuf;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

pub use set::{Rolling, Set, SetFacts, Style, VERSION_MARK};
pub use vendors::Vendors;
pub use waiver::{Waiver, WaiverIndex};
use words::{CrateName, CrateVersion, Identifier, Word};

use crate::base::source::{Source, Span};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::INVALID_MANIFEST;
use crate::json::{self, Node};
use crate::model::grammar::duplicate_key;

pub const FILE_NAME: &str = "registry.json";
pub const FACTS_FILE_NAME: &str = "facts.json";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct Manifest {
    #[serde(rename = "$schema")]
    _schema: String,
    #[serde(rename = "format")]
    _format: u32,
    pub release: Option<Word>,
    /// The default for `--specs`, relative to the manifest.
    pub specs: Option<PathBuf>,
    pub generate: Defaults,
    pub core: CoreFacts,
    pub sets: BTreeMap<String, SetFacts>,
    pub vendors: Vendors,
    pub waivers: Vec<Waiver>,
    /// Faults in Khronos' releases. Only the list in the built-in facts is used.
    pub known_faults: Vec<Waiver>,
}

/// Defaults for `generate`. Paths are relative to the manifest.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct Defaults {
    pub out: Option<PathBuf>,
    pub targets: Vec<String>,
    pub overlays: Vec<PathBuf>,
    pub templates: Option<PathBuf>,
    pub crate_name: Option<CrateName>,
    pub crate_version: Option<CrateVersion>,
    /// The manifest's own `specs`.
    #[serde(skip)]
    pub specs: Option<PathBuf>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct CoreFacts {
    /// The kind that a `type` in spir-v.xml stands for, where their names differ.
    pub spaces: BTreeMap<String, String>,
    /// Irregular Rust names, by `Kind.Enumerant`.
    pub rust_names: BTreeMap<String, Identifier>,
    /// Kinds whose Rust variants all start with the kind's name.
    pub rust_prefixed: Vec<String>,
    /// Methods of the Rust `Op`, each with the classes and instructions for which it is true.
    pub rust_predicates: BTreeMap<Identifier, Vec<String>>,
    #[serde(skip)]
    pub predicate_places: BTreeMap<String, Span>,
}

impl Manifest {
    pub fn read(source: &Source) -> Result<Self, Finding> {
        let tree = json::parse(source)?;
        check_format(&tree, "manifest")?;
        if let Some(mut finding) = repeated_key(&tree) {
            finding.message.insert_str(0, "the manifest ");
            return Err(finding);
        }
        let mut manifest: Self =
            serde_json::from_str(&source.text).map_err(|e| json::describe(source, &e))?;
        for (key, waivers) in [
            ("waivers", &mut manifest.waivers),
            ("known_faults", &mut manifest.known_faults),
        ] {
            for (waiver, node) in waivers
                .iter_mut()
                .zip(tree.get(key).map_or(&[][..], Node::items))
            {
                waiver.span = node.get("entry").unwrap_or(node).span;
                waiver.validate()?;
            }
        }
        for member in tree.get("sets").map_or(&[][..], Node::members) {
            if let Some(facts) = manifest.sets.get_mut(member.key.as_ref()) {
                facts.span = Some(member.key_span);
            }
        }
        let predicates = tree
            .get("core")
            .and_then(|core| core.get("rust_predicates"));
        let places = predicates
            .map_or(&[][..], Node::members)
            .iter()
            .map(|member| (member.key.to_string(), member.key_span));
        manifest.core.predicate_places = places.collect();
        Ok(manifest)
    }

    /// Takes over every fact that `upper` states, apart from its known faults.
    pub fn lay_over(&mut self, upper: Self) {
        self.release = upper.release.or(self.release.take());
        self.core.spaces.extend(upper.core.spaces);
        self.core.rust_names.extend(upper.core.rust_names);
        self.core.rust_prefixed.extend(upper.core.rust_prefixed);
        self.core.rust_predicates.extend(upper.core.rust_predicates);
        self.core
            .predicate_places
            .extend(upper.core.predicate_places);
        for (name, facts) in upper.sets {
            self.sets.entry(name).or_default().lay_over(facts);
        }
        self.vendors.lay_over(upper.vendors);
        self.waivers.extend(upper.waivers);
    }
}

/// Refuses a stored file of a later format before its unknown keys can confuse.
pub fn check_format(tree: &Node, noun: &str) -> Result<(), Finding> {
    if !matches!(tree.value, json::Value::Object(_)) {
        return Err(INVALID_MANIFEST.at(tree.head(), format!("the {noun} is not a JSON object")));
    }
    match tree.get("format") {
        Some(format) if json::print_line(format) != "1" => {
            let found = crate::base::text::clip(&json::print_line(format));
            let message = format!("the {noun} has format {found}, but this spvreg reads format 1");
            Err(INVALID_MANIFEST
                .at(format.span, message)
                .help("use a newer spvreg"))
        }
        _ => Ok(()),
    }
}

fn repeated_key(node: &Node) -> Option<Finding> {
    let mut seen = HashMap::default();
    for member in node.members() {
        if let Some(first) = seen.insert(&member.key, member) {
            return Some(duplicate_key(first, member));
        }
    }
    node.members()
        .iter()
        .map(|member| &member.value)
        .chain(node.items())
        .find_map(repeated_key)
}
