//! The ways of enabling an entry: a version, a capability and extensions that together suffice.

use std::collections::BTreeMap;

use crate::base::source::Name;
use crate::model::grammar::{Entry, Version};
use crate::model::manifest::{ExtensionFacts, Manifest};
use crate::model::registry::extensions::Extension;
use crate::model::registry::{Capabilities, Registry};

#[derive(Clone)]
pub struct Way<'a> {
    /// The least version of SPIR-V, as far as it is known.
    pub version: Version,
    pub capability: Option<&'a str>,
    pub extensions: Vec<&'a str>,
    /// The further capabilities that its extensions require.
    pub companions: Vec<&'a str>,
    /// For an extension or a companion that the entry does not name: why the way has it.
    pub reasons: Vec<(&'a str, String)>,
    /// The way is only for a module that declares each of these capabilities, or that does not.
    pub conditions: Vec<(&'a str, bool)>,
}

impl<'a> Way<'a> {
    pub fn since(version: Version) -> Self {
        Self {
            version,
            capability: None,
            extensions: Vec::new(),
            companions: Vec::new(),
            reasons: Vec::new(),
            conditions: Vec::new(),
        }
    }

    pub fn and(mut self, other: &Self) -> Self {
        self.version = self.version.max(other.version);
        self.capability = self.capability.or(other.capability);
        self.companions.extend(&other.companions);
        self.reasons.extend(other.reasons.iter().cloned());
        self.conditions.extend(&other.conditions);
        for extension in &other.extensions {
            if !self.extensions.contains(extension) {
                self.extensions.push(extension);
            }
        }
        self
    }

    /// Whether every module that takes the other way takes this one too.
    fn covers(&self, other: &Self) -> bool {
        let is_shared = |extension| other.extensions.contains(extension);
        let is_companion = |capability| other.companions.contains(capability);
        self.capability == other.capability
            && self.conditions == other.conditions
            && self.companions.iter().all(is_companion)
            && self.version <= other.version
            && self.extensions.iter().all(is_shared)
    }
}

/// Combines each of the first ways with each of the second. A combination is left out if it asks
/// for more than another one does.
pub fn both<'a>(firsts: &[Way<'a>], seconds: &[Way<'a>]) -> Vec<Way<'a>> {
    let pairs = firsts
        .iter()
        .flat_map(|first| seconds.iter().map(|second| first.clone().and(second)));
    let mut ways: Vec<Way> = Vec::new();
    for way in pairs {
        if !ways.iter().any(|kept| kept.covers(&way)) {
            ways.retain(|kept| !way.covers(kept));
            ways.push(way);
        }
    }
    ways
}

pub struct Ways<'a> {
    pub extensions: BTreeMap<&'a str, Extension<'a>>,
    pub capabilities: &'a Capabilities,
    pub manifest: &'a Manifest,
}

impl<'a> Ways<'a> {
    pub fn of(registry: &'a Registry) -> Self {
        Self {
            extensions: registry.offered_extensions(),
            capabilities: &registry.current().capabilities,
            manifest: &registry.manifest,
        }
    }

    /// One of the extension's facts, or else that of its new name.
    pub fn fact<T>(
        &self,
        extension: &str,
        pick: impl Fn(&'a ExtensionFacts) -> Option<T>,
    ) -> Option<T> {
        let facts = self.manifest.extensions.get(extension)?;
        pick(facts).or_else(|| pick(self.manifest.extensions.get(self.new_name(extension)?)?))
    }

    pub fn least_version(&self, extension: &str) -> Option<Version> {
        self.fact(extension, |facts| Some(facts.version.as_ref()?.get()))
    }

    pub fn new_name(&self, extension: &str) -> Option<&'a str> {
        let facts = self.manifest.extensions.get(extension)?;
        facts.renamed_to.as_deref()
    }

    pub fn by_extension(&self, extension: &'a str) -> Way<'a> {
        Way {
            extensions: vec![extension],
            ..Way::since(self.least_version(extension).unwrap_or(Version::FIRST))
        }
    }

    pub fn to_capability(&self, capability: &'a Entry) -> Vec<Way<'a>> {
        let declared = Way {
            capability: Some(&capability.name),
            ..Way::since(Version::FIRST)
        };
        let own = self.own_ways(capability).into_iter();
        let whole = Vec::from_iter(own.map(|way| self.with_implied(capability, way)));
        both(&[declared], &whole)
    }

    /// For an entry that is no capability. It needs one of its capabilities, and also its version
    /// or one of its extensions, unless the capability brings it.
    pub fn to_entry(&self, entry: &'a Entry) -> Vec<Way<'a>> {
        let own = self.own_ways(entry);
        if entry.capabilities.is_empty() {
            return both(&[Way::since(Version::FIRST)], &own);
        }
        let through = |capability| match brings(capability, entry) {
            true => self.to_capability(capability),
            false => both(&self.to_capability(capability), &own),
        };
        let capabilities = self.capabilities.listed_by(entry);
        capabilities.flat_map(through).collect()
    }

    /// The ways that the entry states itself: its version, or one of its extensions.
    fn own_ways(&self, entry: &'a Entry) -> Vec<Way<'a>> {
        let version = match entry.first_version() {
            Some(Version::Reserved) => None,
            None if entry.extensions.is_empty() => Some(Version::FIRST),
            stated => stated,
        };
        let extensions = entry.extensions.iter().map(|name| self.by_extension(name));
        Vec::from_iter(version.map(Way::since).into_iter().chain(extensions))
    }

    /// A module that declares a capability declares those that it implies, so it needs a way to
    /// each. Where the two share an extension, the grammar has already said which will do.
    fn with_implied(&self, capability: &'a Entry, mut way: Way<'a>) -> Way<'a> {
        for implied in self.capabilities.implied_by(capability) {
            let is_shared = |extension: &Name| {
                way.extensions.contains(&extension.as_str())
                    || capability.mention_of(extension).is_some()
            };
            let choices = self.own_ways(implied).into_iter();
            if !implied.extensions.iter().any(is_shared)
                && let Some(earliest) = choices.min_by_key(|own| own.version.max(way.version))
            {
                let reason = |&own| (own, format!("for the implied {}", implied.name));
                way.reasons.extend(earliest.extensions.iter().map(reason));
                way = way.and(&earliest);
            }
        }
        way
    }
}

/// An entry that names no extension comes with its capability, unless that entered core earlier.
fn brings(capability: &Entry, entry: &Entry) -> bool {
    entry.extensions.is_empty() && capability.first_version() >= entry.first_version()
}
