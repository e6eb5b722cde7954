//! Finds the entry that a statement is about, and tells whose it is.

use foldhash::HashSet;

use super::index::Index;
use super::statement::Statement;
use crate::model::grammar::{Entry, Version, extension_tag};
use crate::model::manifest::Manifest;
use crate::model::manifest::Suffixes;
use crate::model::registry::List;

pub struct Pairing<'a, 'i> {
    pub manifest: &'a Manifest,
    pub core: &'i Index<'a>,
    pub suffixes: Suffixes<'a>,
    /// The tables and names of all the specification's statements.
    pub defined: HashSet<(usize, &'a str)>,
}

/// `shader_clock` for `SPV_KHR_shader_clock`. A promotion keeps it, and so does a vendor's new name.
pub fn family(extension: &str) -> &str {
    extension.splitn(3, '_').last().unwrap_or(extension)
}

impl<'a> Pairing<'a, '_> {
    /// The entry with one of its names, or else the one with its number under another name.
    pub fn entry(
        &self,
        statement: &Statement<'a>,
        list: List<'a>,
        index: &Index<'a>,
    ) -> Option<&'a Entry> {
        let namesake = statement
            .names()
            .find_map(|name| index.entry(list, name.value));
        let mut owners = statement
            .numbers()
            .filter_map(|number| list.table.numbered(number.value));
        namesake.or_else(|| owners.find(|entry| self.is_renamed(statement, list, entry)))
    }

    fn is_renamed(&self, statement: &Statement, list: List, entry: &'a Entry) -> bool {
        let specification = statement.specification;
        let is_ours = !list.unit.is_core()
            || (self
                .core
                .capabilities
                .listed_by(entry)
                .chain([entry])
                .flat_map(|entry| &entry.extensions))
            .any(|extension| family(extension) == family(&specification.name));
        let table = statement.table_key().0;
        let is_defined_besides = entry
            .names()
            .any(|name| self.defined.contains(&(table, name.as_str())));
        statement.is_synonym_of(entry)
            || (!is_defined_besides
                && (is_ours
                    || entry
                        .names()
                        .any(|own| self.suffixes.are_alike(own, statement.name))))
    }

    /// Whether the specification only repeats an entry of core's, or quotes one of another extension's.
    pub fn is_restated(&self, statement: &Statement, entry: &'a Entry) -> bool {
        let specification = statement.specification;
        if statement.list().is_some_and(|list| !list.unit.is_core()) {
            return false;
        }
        let enablers = || self.core.capabilities.listed_by(entry);
        let (origins, is_cores): (Vec<&str>, bool) =
            if statement.is_capability() || !entry.extensions.is_empty() {
                (
                    entry.extensions.iter().map(|name| name.as_str()).collect(),
                    false,
                )
            } else {
                let extensions = enablers().flat_map(|capability| &capability.extensions);
                let is_cores = enablers().any(|capability| capability.extensions.is_empty());
                (extensions.map(|name| name.as_str()).collect(), is_cores)
            };
        let is_own = |origin: &&str| family(origin) == family(&specification.name);
        if self.suffixes.is_own(statement.name) {
            // One vendor's extensions share a suffix, so there the text has to name the source.
            let is_source = |origin: &&str| {
                Some(extension_tag(origin)) == specification.suffix()
                    && specification.mentions(origin)
            };
            return !origins.iter().any(is_own)
                && entry.is_called(statement.name)
                && origins.iter().any(is_source);
        }
        if origins.is_empty() || is_cores {
            return entry.first_version() != Some(Version::Reserved)
                || !self.suffixes.split(statement.name).1.is_empty();
        }
        // An extension that neither the facts nor the text know is more likely a typo than a source.
        let is_known = |origin: &str| {
            self.manifest.extensions.contains_key(origin) || specification.mentions(origin)
        };
        origins
            .iter()
            .any(|origin| !is_own(origin) && is_known(origin))
    }
}
