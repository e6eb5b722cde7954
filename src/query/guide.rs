//! A registry with the indexes from which `show` and the reference page answer.

use super::enabling::{Enabling, Listed};
use super::kinds::Kinds;
use super::versions::{self, Changes};
use super::ways::Ways;
use super::word_count::WordCount;
use crate::base::source::Span;
use crate::model::manifest::Role;
use crate::model::registry::{Registry, Unit};
use crate::model::reservations::Block;

pub struct Guide<'a> {
    pub registry: &'a Registry,
    pub enabling: Enabling<'a>,
    pub kinds: Kinds<'a>,
    pub versions: Vec<Changes<'a>>,
    pub(super) ways: Ways<'a>,
}

impl<'a> Guide<'a> {
    pub fn of(registry: &'a Registry) -> Self {
        let edition = registry.current();
        let enabling = Enabling::of(registry);
        Self {
            registry,
            kinds: Kinds::of(edition, &enabling.entries),
            versions: versions::all(&edition.core().merged, &enabling.entries),
            ways: Ways::of(registry),
            enabling,
        }
    }

    /// The names of all extensions that the tree offers, sorted.
    pub fn extensions(&self) -> impl Iterator<Item = &'a str> {
        self.ways.extensions.keys().copied()
    }

    /// Whether the span lies in an overlay.
    pub fn is_private(&self, span: Span) -> bool {
        self.registry.input.is_in_overlay(span.file)
    }

    /// Whether only overlays name the extension, or state that the tree offers it.
    pub fn is_private_extension(&self, name: &str) -> bool {
        let mut places = Vec::from_iter(self.enabling.naming_extension(name).map(|listed| {
            let mention = listed.entry.mention_of(name);
            mention.unwrap_or(&listed.entry.name).span
        }));
        if places.is_empty() {
            let facts = self.registry.manifest.extensions.get(name);
            places.extend(facts.and_then(|facts| facts.span));
        }
        !places.is_empty() && places.into_iter().all(|place| self.is_private(place))
    }

    /// `None` for all but core's instructions.
    pub fn word_count(&self, Listed { list, entry }: Listed) -> Option<WordCount> {
        (list.unit.is_core() && list.of.is_instructions())
            .then(|| WordCount::of(self.registry, entry))
    }

    /// The block of spir-v.xml in which the entry's number lies.
    pub fn block_of(&self, Listed { list, entry }: Listed) -> Option<&'a Block> {
        Some(self.registry.block_of(list, entry)?.1)
    }

    pub fn magic_number(&self) -> Option<u32> {
        Some(self.registry.current().core().merged.magic_number?.value)
    }

    /// The name of the instruction that imports a set.
    pub fn importer(&self) -> Option<&'a str> {
        let mut roles = self.registry.manifest.core.roles.iter();
        roles.find_map(|(name, role)| (*role == Role::Import).then_some(name.as_str()))
    }
}

/// The string that imports the set at its grammar's version. `None` for core.
pub fn import_string(unit: &Unit) -> Option<String> {
    Some(unit.set()?.import_string(unit.merged.import_version()))
}
