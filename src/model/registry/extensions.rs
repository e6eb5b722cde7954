//! Which extensions a tree offers.

use std::collections::BTreeMap;

use super::{Edition, List, Registry};
use crate::base::source::Span;
use crate::model::grammar::{Entry, Version};
use crate::model::manifest::{ExtensionFacts, Manifest};

#[derive(Clone, Copy)]
pub struct Extension<'a> {
    pub facts: Option<&'a ExtensionFacts>,
    /// Where a grammar first names it, if one does.
    pub mention: Option<Span>,
}

impl<'a> Extension<'a> {
    /// The least version of SPIR-V, if it is known.
    pub fn version(self) -> Option<Version> {
        Some(self.facts?.version.as_ref()?.get())
    }

    pub fn specification(self) -> Option<&'a str> {
        self.facts?.specification.as_deref()
    }
}

impl Registry {
    pub fn offered_extensions(&self) -> BTreeMap<&str, Extension<'_>> {
        offered(self.current(), &self.manifest)
    }

    /// The extensions that no grammar names, by the span of the entry that the facts say each added.
    #[cfg(feature = "cli")]
    pub fn unnamed_extensions(&self) -> BTreeMap<Span, &str> {
        let mut unnamed = BTreeMap::new();
        for (name, extension) in self.offered_extensions() {
            if extension.mention.is_none()
                && let Some(path) = extension.facts.and_then(|it| it.shown_by.as_ref())
                && let Some((_, entry)) = self.current().entry_at(path)
            {
                unnamed.insert(entry.span, name);
            }
        }
        unnamed
    }
}

/// The extensions that a grammar names, and those that the facts say the edition supports.
pub fn offered<'a>(
    edition: &'a Edition,
    manifest: &'a Manifest,
) -> BTreeMap<&'a str, Extension<'a>> {
    let mut offered = BTreeMap::new();
    let entries = edition.units.iter().flat_map(|unit| unit.merged.entries());
    for name in entries.flat_map(|entry| &entry.extensions) {
        offered.entry(name.as_str()).or_insert_with(|| Extension {
            facts: manifest.extensions.get(name.as_str()),
            mention: Some(name.span),
        });
    }
    for (name, facts) in &manifest.extensions {
        let is_shown = |path: &String| edition.entry_at(path).is_some();
        if facts.adds_no_token == Some(true) || facts.shown_by.as_ref().is_some_and(is_shown) {
            offered.entry(name).or_insert(Extension {
                facts: Some(facts),
                mention: None,
            });
        }
    }
    offered
}

impl Edition {
    /// `path` is `OpName`, `Kind.Name`, or one of these behind `set/`.
    pub fn entry_at(&self, path: &str) -> Option<(List<'_>, &Entry)> {
        let (unit, rest) = match path.rsplit_once('/') {
            Some((set, rest)) => (self.sets().find(|(own, _)| own.name == set)?.1, rest),
            None => (self.core(), path),
        };
        let (list, name) = match rest.rsplit_once('.') {
            Some((kind, name)) => (List::of_kind(unit, unit.kind(kind)?), name),
            None => (unit.instructions(), rest),
        };
        Some((list, list.named(name)?))
    }
}
