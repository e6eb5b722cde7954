//! A registry with the indexes from which `show` and the reference page answer.

use super::enabling::{Enabling, Listed};
use super::kinds::Kinds;
use super::private::Private;
use super::versions::{self, Changes};
use super::ways::Ways;
use super::word_count::WordCount;
use crate::model::manifest::Role;
use crate::model::registry::Registry;

pub struct Guide<'a> {
    pub registry: &'a Registry,
    pub enabling: Enabling<'a>,
    pub kinds: Kinds<'a>,
    pub private: Private,
    pub versions: Vec<Changes<'a>>,
    pub(super) ways: Ways<'a>,
}

impl<'a> Guide<'a> {
    pub fn of(registry: &'a Registry) -> Self {
        let edition = registry.current();
        let enabling = Enabling::of(registry);
        Self {
            registry,
            kinds: Kinds::of(edition, enabling.entries()),
            private: Private::of(registry),
            versions: versions::all(&edition.core().merged, enabling.entries()),
            ways: Ways::of(registry),
            enabling,
        }
    }

    /// All that the tree offers, sorted.
    pub fn extensions(&self) -> impl Iterator<Item = &'a str> {
        self.ways.extensions.keys().copied()
    }

    /// Whether only overlays name the extension, or state that the tree offers it.
    pub fn is_private_extension(&self, name: &str) -> bool {
        let mut places = Vec::from_iter(self.enabling.naming(name).map(|listed| {
            let mut mentions = listed.entry.extensions.iter();
            let mention = mentions.find(|mention| mention.as_str() == name);
            mention.unwrap_or(&listed.entry.name).span
        }));
        if places.is_empty() {
            let facts = self.registry.manifest.extensions.get(name);
            places.extend(facts.and_then(|facts| facts.span));
        }
        !places.is_empty() && places.into_iter().all(|place| self.private.holds(place))
    }

    pub fn word_count(&self, listed: Listed) -> Option<WordCount> {
        let count = || WordCount::of(self.registry, listed.entry);
        listed.is_core_instruction().then(count)
    }

    /// The name of the instruction that imports a set.
    pub fn importer(&self) -> Option<&'a str> {
        let mut roles = self.registry.manifest.core.roles.iter();
        roles.find_map(|(name, role)| (*role == Role::Import).then_some(name.as_str()))
    }
}
