//! Which extensions a tree offers.

use std::collections::BTreeMap;

use super::{Edition, Registry, Unit};
use crate::base::source::Span;
use crate::model::grammar::Version;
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
}

/// Those that a grammar names, and those that the facts vouch for.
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
        let is_shown = |path: &String| has_entry(edition, path);
        if facts.adds_no_token == Some(true) || facts.shown_by.as_ref().is_some_and(is_shown) {
            offered.entry(name).or_insert(Extension {
                facts: Some(facts),
                mention: None,
            });
        }
    }
    offered
}

/// `path` is `OpName`, `Kind.Name`, or one of these behind `set/`.
pub fn has_entry(edition: &Edition, path: &str) -> bool {
    fn split(path: &str, mark: char) -> (Option<&str>, &str) {
        path.rsplit_once(mark)
            .map_or((None, path), |(start, rest)| (Some(start), rest))
    }
    let (set, rest) = split(path, '/');
    let (kind, name) = split(rest, '.');
    let units = edition.units.iter();
    units
        .filter(|unit| unit.scope.set.as_deref() == set)
        .flat_map(Unit::merged_lists)
        .filter(|list| list.kind_name() == kind)
        .any(|list| list.table.entries.iter().any(|entry| entry.is_called(name)))
}
