//! `registry.json`: the facts that no grammar states.

mod conventions;
mod core;
mod extension;
mod floats;
mod set;
mod suffixes;
mod vendors;
mod waiver;
pub mod words;

use std::collections::BTreeMap;
use std::path::PathBuf;

use foldhash::HashMap;
use serde::{Deserialize, Serialize, Serializer};

pub use self::core::{CoreFacts, Literal, Role, selects};
use conventions::Conventions;
pub use extension::ExtensionFacts;
#[cfg(feature = "cli")]
pub use extension::Requirement;
#[cfg(feature = "cli")]
pub use set::with_case_of;
pub use set::{Rolling, Set, SetFacts, Style, TreeHeader, VERSION_MARK, spelling_key};
#[cfg(feature = "cli")]
pub use suffixes::{Suffixes, final_capitals};
use vendors::Vendors;
pub use waiver::Waiver;
use words::{CrateName, CrateVersion, ExtensionName, Word};

use crate::base::limits;
use crate::base::source::Source;
use crate::base::text::clip;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{INPUT_LIMIT, INVALID_MANIFEST};
use crate::json::{self, Node};
use crate::model::grammar::duplicate_key;

pub const FILE_NAME: &str = "registry.json";
/// A folder beside a manifest, with more files in the manifest's format. Commands record each
/// change in a new file here, since two branches that add to one list often conflict.
pub const PARTS_FOLDER: &str = "registry.d";
/// If `import` is told no release, it makes up a name that starts with this.
pub const UNNAMED_RELEASE: &str = "grammar-";
pub const FACTS_FILE_NAME: &str = "facts.json";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct Manifest {
    #[serde(rename = "$schema")]
    _schema: String,
    #[serde(rename = "format")]
    _format: u32,
    pub release: Option<Word>,
    /// A digest of the files that `import` wrote, by which it tells later whether they were edited.
    pub imported: Option<String>,
    /// The default for `--specs`, relative to the manifest.
    pub specs: Option<PathBuf>,
    pub generate: Defaults,
    pub core: CoreFacts,
    pub sets: BTreeMap<String, SetFacts>,
    /// By set. No file states these; `link` finds them.
    #[serde(skip)]
    pub tree_headers: BTreeMap<String, TreeHeader>,
    pub extensions: BTreeMap<ExtensionName, ExtensionFacts>,
    pub vendors: Vendors,
    pub conventions: Conventions,
    /// The sets whose headers Khronos keeps by hand, which `adopt` leaves alone.
    pub hand_kept_sets: Vec<String>,
    pub waivers: Vec<Waiver>,
    /// Faults in Khronos' releases. In a Khronos tree they are warnings.
    pub known_faults: Vec<Waiver>,
    /// The known faults that the tree had when it was adopted. They replace the built-in list.
    pub faults_at_adoption: Option<Vec<Waiver>>,
}

/// Defaults for `generate`. Paths are relative to the manifest.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct Defaults {
    pub out: Option<PathBuf>,
    pub targets: Vec<String>,
    pub overlays: Vec<PathBuf>,
    pub templates: Option<PathBuf>,
    /// Outputs that are kept by hand, or not wanted: paths within `out`, of files or of folders.
    pub keep: Vec<String>,
    /// Paths of outputs that an adopted tree gets only if it names them here.
    pub also: Vec<String>,
    pub crate_name: Option<CrateName>,
    pub crate_version: Option<CrateVersion>,
    /// Whether the outputs hold the registry's digest; true unless stated.
    #[serde(serialize_with = "true_unless_stated")]
    pub digest: Option<bool>,
    /// A copy of the manifest's top-level `specs`, so that its path is resolved with the others.
    #[serde(skip)]
    pub specs: Option<PathBuf>,
}

fn true_unless_stated<S: Serializer>(flag: &Option<bool>, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_bool(flag.unwrap_or(true))
}

impl Manifest {
    pub fn read(source: &Source) -> Result<Self, Finding> {
        let tree = json::parse(source)?;
        check_format(&tree, "manifest", 1)?;
        if let Some(mut finding) = tree.descendants().find_map(repeated_key) {
            finding.message.insert_str(0, "the manifest ");
            return Err(finding);
        }
        let mut manifest: Self =
            serde_json::from_str(&source.text).map_err(|e| json::describe(source, &e))?;
        for (key, waivers) in [
            ("waivers", Some(&mut manifest.waivers)),
            ("known_faults", Some(&mut manifest.known_faults)),
            ("faults_at_adoption", manifest.faults_at_adoption.as_mut()),
        ] {
            if let Some(node) = tree.items_of(key).get(limits::WAIVERS) {
                let message = format!("`{key}` has more than the limit of {}", limits::WAIVERS);
                return Err(INPUT_LIMIT.at(node.head(), message + " items"));
            }
            for (waiver, node) in waivers.into_iter().flatten().zip(tree.items_of(key)) {
                waiver.span = node.get("entry").unwrap_or(node).span;
                waiver.validate(key == "waivers")?;
            }
        }
        for member in tree.members_of("sets") {
            if let Some(facts) = manifest.sets.get_mut(member.key.as_ref()) {
                facts.span = Some(member.key_span);
            }
        }
        for member in tree.members_of("extensions") {
            if let Some(facts) = manifest.extensions.get_mut(member.key.as_ref()) {
                facts.span = Some(member.key_span);
            }
        }
        for key in ["predicates", "rust_predicates"] {
            let predicates = tree.get_path(&["core", key]);
            for member in predicates.map_or(&[][..], Node::members) {
                let places = &mut manifest.core.predicate_places;
                places.insert(member.key.to_string(), member.key_span);
            }
        }
        Ok(manifest)
    }

    pub fn set(&self, name: &str) -> Set {
        Set::new(name, &self.sets, self.tree_headers.get(name))
    }

    pub fn named_release(&self) -> Option<&str> {
        self.release
            .as_deref()
            .filter(|release| !release.starts_with(UNNAMED_RELEASE))
    }

    /// Takes over every fact that `upper` states.
    pub fn lay_over(&mut self, upper: Self) {
        self.release = upper.release.or(self.release.take());
        self.generate.digest = upper.generate.digest.or(self.generate.digest);
        self.core.lay_over(upper.core);
        for (name, facts) in upper.sets {
            self.sets.entry(name).or_default().lay_over(facts);
        }
        for (name, facts) in upper.extensions {
            self.extensions.entry(name).or_default().lay_over(facts);
        }
        self.conventions.lay_over(upper.conventions);
        self.hand_kept_sets.extend(upper.hand_kept_sets);
        self.vendors.lay_over(upper.vendors);
        self.waivers.extend(upper.waivers);
        self.known_faults.extend(upper.known_faults);
    }
}

/// Returns the format of a stored file. A later one is refused before its unknown keys can confuse.
pub fn check_format(tree: &Node, noun: &str, latest: u32) -> Result<u32, Finding> {
    if !matches!(tree.value, json::Value::Object(_)) {
        return Err(INVALID_MANIFEST.at(tree.head(), format!("the {noun} is not a JSON object")));
    }
    let Some(node) = tree.get("format") else {
        return Ok(1);
    };
    let found = clip(&json::print_line(node));
    let known = match latest {
        1 => "format 1".to_owned(),
        _ => format!("formats 1 to {latest}"),
    };
    let fault = |what: String| INVALID_MANIFEST.at(node.span, format!("the {noun} has {what}"));
    match found.parse() {
        Ok(format @ 1..) if format <= latest => Ok(format),
        Ok(1..) => {
            let finding = fault(format!("format {found}, but this spvreg reads {known}"));
            Err(finding.help("use a newer spvreg"))
        }
        _ => {
            let what = format!("the format {found}, which is not a number from 1 on");
            Err(fault(what).help(format!("write {latest}, without quotes")))
        }
    }
}

fn repeated_key(node: &Node) -> Option<Finding> {
    let mut seen = HashMap::default();
    let mut members = node.members().iter();
    members.find_map(|member| Some(duplicate_key(seen.insert(&member.key, member)?, member)))
}

/// Whether `generate.keep` holds the output at `path`.
pub fn is_kept(keep: &[String], path: &str) -> bool {
    let covers = |kept: &String| {
        path.strip_prefix(kept.trim_end_matches('/'))
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    keep.iter().any(covers)
}
