//! Several specifications, linked with one registry.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::index::Index;
use super::linked::{Linked, link};
use super::sets::set_of;
use super::statement::Statement;
use crate::base::source::Span;
use crate::base::text::nearest;
use crate::model::grammar::Entry;
use crate::model::registry::{List, Registry};
use crate::specs::definitions::Specification;

pub struct Linking<'a> {
    pub registry: &'a Registry,
    pub core: Index<'a>,
    pub documents: Vec<Linked<'a>>,
    /// For each name of a capability that a specification declares: its primary name, and who declares it.
    declared: HashMap<&'a str, (&'a str, Vec<&'a Specification>)>,
}

/// A statement that has an entry.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub linked: &'a Linked<'a>,
    pub statement: &'a Statement<'a>,
    pub list: List<'a>,
    pub entry: &'a Entry,
}

impl<'a> Linking<'a> {
    pub fn new(
        registry: &'a Registry,
        specifications: impl IntoIterator<Item = &'a Specification>,
    ) -> Self {
        let edition = registry.current();
        let core = Index::of(edition.core(), registry);
        let linked = |specification| {
            let set = set_of(specification, edition).map(|unit| Index::of(unit, registry));
            link(specification, registry, &core, set.as_ref())
        };
        let documents: Vec<Linked> = specifications.into_iter().map(linked).collect();
        let mut declared: HashMap<&str, (&str, Vec<&Specification>)> = HashMap::default();
        let statements = documents.iter().flat_map(|linked| &linked.statements);
        for statement in statements.filter(|statement| statement.is_capability()) {
            let primary = statement.entry.map_or(statement.name, |entry| &entry.name);
            let written = statement
                .definitions
                .iter()
                .map(|definition| definition.name.as_str());
            for name in written.chain([statement.name, primary]) {
                let declarers = &mut declared.entry(name).or_insert((primary, Vec::new())).1;
                let is_listed = declarers
                    .last()
                    .is_some_and(|last| last.file == statement.specification.file);
                if !statement.is_restated && !is_listed {
                    declarers.push(statement.specification);
                }
            }
        }
        Self {
            registry,
            core,
            documents,
            declared,
        }
    }

    pub fn statements(&self) -> impl Iterator<Item = &Statement<'a>> {
        self.documents.iter().flat_map(|linked| &linked.statements)
    }

    /// For each entry that a specification speaks of, all that do.
    pub fn pairs_by_entry(&self) -> Vec<Vec<Pair<'_>>> {
        let mut by_entry: BTreeMap<Span, Vec<Pair>> = BTreeMap::new();
        for pair in self.documents.iter().flat_map(Pair::all_of) {
            by_entry.entry(pair.entry.span).or_default().push(pair);
        }
        by_entry.into_values().collect()
    }

    /// The primary name of a capability that the registry has, or that a specification declares.
    pub fn capability(&self, word: &str) -> Option<&'a str> {
        let known = self.core.capability(word).map(|entry| entry.name.as_str());
        known.or_else(|| Some(self.declared.get(word)?.0))
    }

    /// The specifications that declare a capability.
    pub fn declarers(&self, name: &str) -> &[&'a Specification] {
        self.declared
            .get(name)
            .map_or(&[], |(_, declarers)| declarers)
    }
}

impl<'a> Pair<'a> {
    pub fn all_of(linked: &'a Linked<'a>) -> impl Iterator<Item = Self> {
        linked.statements.iter().filter_map(move |statement| {
            Some(Self {
                linked,
                statement,
                list: statement.list()?,
                entry: statement.entry?,
            })
        })
    }

    /// Whether the two agree in the number and in a name. Only then may the one correct the other.
    pub fn is_certain(self) -> bool {
        let mut names = self.statement.names();
        self.statement.agrees_in_number() && names.any(|name| self.entry.is_called(name.value))
    }

    /// Whether only the number pairs the two, so that they may be different entries after all.
    pub fn is_doubtful(self) -> bool {
        let is_alike = |name: &str| {
            let mut names = self.entry.names();
            names.any(|own| self.linked.suffixes.are_alike(own, name))
                || nearest(name, [self.entry.name.as_str()]).is_some()
        };
        !self.statement.is_synonym_of(self.entry)
            && !self.statement.names().any(|name| is_alike(name.value))
    }
}
