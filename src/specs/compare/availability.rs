//! The capabilities that enable an entry, and those that a capability implicitly declares.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::{Comparison, Pair};
use crate::base::source::Span;
use crate::base::text::{clip, join};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::SPEC_CAPABILITIES;
use crate::model::grammar::Version;
use crate::specs::read::{Index, Specification, Statement};

/// Capabilities, by their primary names in the grammar where it has them.
type Names<'a> = BTreeSet<&'a str>;

pub fn compare(comparison: &mut Comparison) {
    let mut capabilities = Capabilities {
        comparison,
        index: &comparison.indexes.core,
        declared: HashMap::default(),
    };
    for statement in comparison
        .all()
        .filter(|statement| statement.is_capability())
    {
        let names = [statement.name, statement.definition.name.as_str()];
        for name in names
            .into_iter()
            .chain(statement.entry.map(|entry| entry.name.as_str()))
        {
            capabilities
                .declared
                .entry(name)
                .or_default()
                .push(statement);
        }
    }
    // An extension that restates an entry adds its own capabilities to those of the others.
    let mut by_entry: BTreeMap<Span, Vec<Pair>> = BTreeMap::new();
    for pair in comparison
        .pairs()
        .into_iter()
        .filter(|pair| pair.statement.definition.capabilities.is_some())
    {
        by_entry.entry(pair.entry.span).or_default().push(pair);
    }
    let findings: Vec<_> = by_entry
        .values()
        .filter_map(|pairs| capabilities.disagreement(pairs))
        .collect();
    comparison.findings.extend(findings);
}

struct Capabilities<'c, 'a> {
    comparison: &'c Comparison<'a>,
    index: &'a Index<'a>,
    /// The rows that declare each capability, under any of its names.
    declared: HashMap<&'a str, Vec<&'a Statement<'a>>>,
}

impl<'a> Capabilities<'_, 'a> {
    fn disagreement(&self, pairs: &[Pair<'a>]) -> Option<Finding> {
        let first = pairs.first()?;
        let listed: Names = first
            .entry
            .capabilities
            .iter()
            .map(|name| self.primary(name))
            .collect();
        let stated: Names = pairs.iter().flat_map(|pair| self.stated(pair)).collect();
        let (verb, (mut lacking, surplus)) = if first.statement.is_capability() {
            (
                "implicitly declares",
                self.declared_apart(pairs, &listed, &stated),
            )
        } else {
            (
                "is enabled by",
                self.enablers_apart(pairs, &listed, &stated),
            )
        };
        lacking.retain(|name| !self.is_only_declared(name));
        if lacking.is_empty() && surplus.is_empty() {
            return None;
        }
        let pair = pairs
            .iter()
            .find(|pair| !self.stated(pair).is_disjoint(&lacking))
            .unwrap_or(first);
        let message = format!(
            "{verb} {}, but {} says {}",
            spell(&listed),
            pair.source(),
            spell(&self.stated(pair))
        );
        let own = &pair.entry.capabilities;
        let culprit = own
            .iter()
            .find(|name| surplus.contains(self.primary(name)))
            .or(own.first());
        let finding = pair.finding(
            &SPEC_CAPABILITIES,
            culprit.unwrap_or(&pair.entry.name).span,
            &message,
        );
        let sides = [("the specification", lacking), ("the grammar", surplus)];
        let sides = sides.iter().filter(|(_, names)| !names.is_empty());
        let help = join(
            sides.map(|(side, names)| format!("only {side} has {}", spell(names))),
            "; ",
        );
        Some(
            finding
                .related(
                    pair.statement.definition.capabilities.as_ref()?.span,
                    "in the specification",
                )
                .help(help),
        )
    }

    /// What only the specifications declare, and what only the grammar does, directly or not.
    fn declared_apart(
        &self,
        pairs: &[Pair],
        listed: &Names<'a>,
        stated: &Names<'a>,
    ) -> (Names<'a>, Names<'a>) {
        let was_read = |extension: &str| {
            pairs
                .iter()
                .any(|pair| pair.statement.specification.name.as_str() == extension)
        };
        let extensions = &pairs[0].entry.extensions;
        let may_have_other_source =
            extensions.len() > 1 && !extensions.iter().all(|name| was_read(name));
        let surplus = if may_have_other_source {
            Names::new()
        } else {
            listed - &self.implied(stated)
        };
        (stated - &self.implied(listed), surplus)
    }

    /// What enables the entry only in the specifications, and only in the grammar.
    fn enablers_apart(
        &self,
        pairs: &[Pair],
        listed: &Names<'a>,
        stated: &Names<'a>,
    ) -> (Names<'a>, Names<'a>) {
        let (mut lacking, mut surplus) = (stated - listed, listed - stated);
        if listed.is_empty()
            && pairs
                .iter()
                .any(|pair| pair.statement.definition.lists_uses)
        {
            lacking.clear();
        }
        // A capability that declares one on which both agree enables the entry anyway.
        let agreed = listed & stated;
        let matters = |name: &&'a str| self.implied(&Names::from([*name])).is_disjoint(&agreed);
        lacking.retain(matters);
        surplus.retain(|name| matters(name) && self.is_unfounded(name, pairs));
        (lacking, surplus)
    }

    fn primary(&self, name: &'a str) -> &'a str {
        let paired = || {
            self.declared
                .get(name)?
                .iter()
                .find_map(|statement| statement.entry)
        };
        self.index
            .capability(name)
            .or_else(paired)
            .map_or(name, |entry| entry.name.as_str())
    }

    fn stated(&self, pair: &Pair<'a>) -> Names<'a> {
        let lists = pair.statement.definition.capabilities.iter();
        lists
            .flat_map(|list| &list.value)
            .map(|name| self.primary(name))
            .collect()
    }

    /// These capabilities, and all that they declare in the grammar.
    fn implied(&self, names: &Names<'a>) -> Names<'a> {
        let mut all = Names::new();
        let mut open: Vec<&str> = names.iter().copied().collect();
        while let Some(name) = open.pop() {
            if let (true, Some(entry)) = (all.insert(name), self.index.capability(name)) {
                open.extend(entry.capabilities.iter().map(|name| self.primary(name)));
            }
        }
        all
    }

    /// Whether the grammar lacks a capability that a specification declares, which is reported there.
    fn is_only_declared(&self, name: &str) -> bool {
        self.index.capability(name).is_none() && self.declared.contains_key(name)
    }

    /// Whether a capability that no table gives an entry could not have been given by a text that was not read.
    fn is_unfounded(&self, name: &str, pairs: &[Pair]) -> bool {
        let Some(capability) = self.index.capability(name) else {
            return false;
        };
        let entry = pairs[0].entry;
        if capability.extensions.is_empty() {
            // The SPIR-V specification has the last word on what is in core.
            return entry
                .first_version()
                .is_none_or(|version| version == Version::Reserved);
        }
        let rules_it_out = |specification: &Specification| {
            let has_table = pairs
                .iter()
                .any(|pair| std::ptr::eq(pair.statement.specification, specification));
            let sources = self.comparison.sources;
            has_table
                || !entry
                    .names()
                    .any(|name| specification.mentions(name, sources))
        };
        let declarers = self.declared.get(name).map_or(&[][..], Vec::as_slice);
        !declarers.is_empty()
            && declarers
                .iter()
                .all(|statement| rules_it_out(statement.specification))
    }
}

fn spell(names: &Names) -> String {
    if names.is_empty() {
        "no capability".to_owned()
    } else {
        join(names.iter().map(|name| clip(name)), ", ")
    }
}
