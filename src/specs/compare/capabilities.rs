//! The capabilities that enable an entry, and those that a capability implicitly declares.

use std::collections::BTreeSet;

use super::findings::{Findings, about_entry};
use crate::base::text::{clip, join};
use crate::diagnostic::Severity;
use crate::diagnostic::catalogue::SPEC_CAPABILITIES;
use crate::model::grammar::Version;
use crate::specs::definitions::Specification;
use crate::specs::link::{Linking, Pair, family};

/// Capabilities, by their primary names where they have any.
type Names<'a> = BTreeSet<&'a str>;

/// The capabilities of an entry, and those that the specifications give it together: an extension
/// that restates an entry adds its own.
pub struct Sides<'a> {
    linking: &'a Linking<'a>,
    /// Those that state any.
    pairs: Vec<Pair<'a>>,
    listed: Names<'a>,
    /// Only in the specifications.
    pub lacking: Names<'a>,
    /// Only in the grammar.
    pub surplus: Names<'a>,
    /// Only in the grammar, but a text that was not read may give them.
    open: Names<'a>,
    /// The lists differ, and have the same effect.
    pub is_harmless: bool,
    /// For a capability: the grammar declares all that the specification lists, and more.
    pub declares_less: bool,
}

/// Returns whether each of the entry's capabilities is either confirmed or reported.
pub fn compare(linking: &Linking, pairs: &[Pair], findings: &mut Findings) -> bool {
    let Some(sides) = Sides::of(linking, pairs) else {
        return false;
    };
    if !sides.lacking.is_empty() || !sides.surplus.is_empty() {
        sides.report(findings);
    }
    sides.open.is_empty()
}

impl<'a> Sides<'a> {
    /// `None` if all are silent.
    pub fn of(linking: &'a Linking<'a>, pairs: &[Pair<'a>]) -> Option<Self> {
        let pairs = pairs
            .iter()
            .filter(|pair| pair.statement.capabilities().stated().is_some());
        let pairs: Vec<Pair> = pairs.copied().collect();
        let first = *pairs.first()?;
        let listed = primary_names(
            linking,
            first.entry.capabilities.iter().map(|name| name.as_str()),
        );
        let stated = primary_names(
            linking,
            pairs
                .iter()
                .flat_map(|pair| pair.statement.capability_words()),
        );
        let mut sides = Self {
            linking,
            lacking: &stated - &listed,
            surplus: Names::new(),
            open: Names::new(),
            is_harmless: false,
            declares_less: false,
            pairs,
            listed,
        };
        // One that only a specification declares is reported there.
        sides.lacking.retain(|name| {
            linking.core.capability(name).is_some() || linking.capability(name).is_none()
        });
        let only_listed = (&sides.listed - &stated).into_iter();
        if first.statement.is_capability() {
            (sides.open, sides.surplus) = only_listed.partition(|_| sides.may_have_other_source());
            let follow =
                |names: &Names, from| names.is_empty() || names.is_subset(&sides.implied(from));
            let has_all = follow(&sides.lacking, &sides.listed);
            let has_more = !follow(&sides.surplus, &stated);
            (sides.is_harmless, sides.declares_less) = (has_all && !has_more, has_all && has_more);
        } else {
            (sides.open, sides.surplus) =
                only_listed.partition(|name| sides.may_be_given_elsewhere(name, &stated));
            let lists_uses = |pair: &Pair| pair.statement.definitions[0].lists_uses;
            if sides.listed.is_empty() && sides.pairs.iter().any(lists_uses) {
                sides.lacking.clear();
            }
            sides.is_harmless = sides.enable_alike(&stated);
        }
        Some(sides)
    }

    /// These capabilities, and all that they declare in the grammar.
    fn implied(&self, names: &Names<'a>) -> Names<'a> {
        let capabilities = &self.linking.registry.current().capabilities;
        let known = names.iter().filter_map(|name| capabilities.named(name));
        let implied = known.flat_map(|entry| capabilities.implied_by(entry));
        implied
            .map(|entry| entry.name.as_str())
            .chain(names.iter().copied())
            .collect()
    }

    fn enable_alike(&self, stated: &Names<'a>) -> bool {
        // A capability that declares one on which both agree enables the entry anyway.
        let agreed = &self.listed & stated;
        let is_covered = |name: &&'a str| !self.implied(&Names::from([*name])).is_disjoint(&agreed);
        // Where no value of a kind has a capability of core's, the instructions that take the kind do.
        let is_cores = |name: &&str| {
            self.linking
                .core
                .capability(name)
                .is_some_and(|entry| entry.extensions.is_empty())
        };
        let is_guarded_as_a_kind = || {
            let list = self.pairs[0].list;
            !list.of.is_instructions()
                && self.lacking.iter().all(is_cores)
                && list.table.iter().all(|entry| entry.capabilities.is_empty())
        };
        self.lacking.union(&self.surplus).all(is_covered) || is_guarded_as_a_kind()
    }

    /// For a capability: whether another extension, which was not read, defines it too.
    fn may_have_other_source(&self) -> bool {
        let is_read = |extension: &str| {
            let mut own = self.pairs.iter().filter(|pair| !pair.statement.is_restated);
            own.any(|pair| family(&pair.statement.specification.name) == family(extension))
        };
        let extensions = &self.pairs[0].entry.extensions;
        self.pairs.iter().all(|pair| pair.statement.is_restated)
            || (extensions.len() > 1 && !extensions.iter().all(|name| is_read(name)))
    }

    /// Whether a capability that no table gives the entry could have been given by a text that was not read.
    fn may_be_given_elsewhere(&self, name: &str, stated: &Names) -> bool {
        let entry = self.pairs[0].entry;
        let Some(capability) = self.linking.core.capability(name) else {
            return true;
        };
        let has_table = |specification: &Specification| {
            self.pairs
                .iter()
                .any(|pair| pair.statement.specification.file == specification.file)
        };
        let declarers = self.linking.declarers(name);
        if stated.is_empty() && self.pairs.iter().any(|pair| !pair.statement.is_restated) {
            // No later text can take an entry from those who had it. But authors leave the cell
            // blank where the extension's own capability goes without saying.
            return declarers
                .iter()
                .any(|specification| has_table(specification));
        } else if capability.extensions.is_empty() {
            // The SPIR-V specification has the last word on what is in core.
            return entry
                .first_version()
                .is_some_and(|version| version != Version::Reserved);
        }
        let may_give_it = |specification: &&Specification| {
            !has_table(specification) && entry.names().any(|name| specification.mentions(name))
        };
        declarers.is_empty() || declarers.iter().any(may_give_it)
    }

    fn report(&self, findings: &mut Findings) {
        let Self {
            listed,
            lacking,
            surplus,
            ..
        } = self;
        let stated_by =
            |pair: &Pair<'a>| primary_names(self.linking, pair.statement.capability_words());
        let mut pairs = self.pairs.iter();
        let pair = *pairs
            .find(|pair| !stated_by(pair).is_disjoint(lacking))
            .unwrap_or(&self.pairs[0]);
        let (statement, entry) = (pair.statement, pair.entry);
        let verb = if statement.is_capability() {
            "implicitly declares"
        } else {
            "is enabled by"
        };
        let message = format!(
            "{verb} {}, but {} says {}",
            spell(listed),
            statement.source(),
            spell(&stated_by(&pair))
        );
        let is_surplus =
            |name: &str| surplus.contains(self.linking.capability(name).unwrap_or(name));
        let culprit = entry.capabilities.iter().find(|name| is_surplus(name));
        let culprit = culprit
            .or(entry.capabilities.first())
            .unwrap_or(&entry.name);
        let sides = [("the specification", lacking), ("the grammar", surplus)];
        let sides = sides.iter().filter(|(_, names)| !names.is_empty());
        let mut help = join(
            sides.map(|(side, names)| format!("only {side} has {}", spell(names))),
            "; ",
        );
        let cause = match listed.is_empty() && !statement.is_capability() {
            true => format!("none in {:?}", statement.table_key()),
            false => format!("{verb} {help}"),
        };
        let cell = statement
            .capabilities()
            .stated()
            .map_or(statement.span(), |cell| cell.span);
        let mut finding = about_entry(pair, &SPEC_CAPABILITIES, culprit.span, &message)
            .related(cell, "in the specification");
        if self.is_harmless {
            finding.severity = Severity::Note;
            help += "; the effect is the same";
        }
        findings.add_caused(finding.help(help), statement.specification, cause);
    }
}

fn primary_names<'a>(linking: &Linking<'a>, words: impl Iterator<Item = &'a str>) -> Names<'a> {
    words
        .map(|word| linking.capability(word).unwrap_or(word))
        .collect()
}

fn spell(names: &Names) -> String {
    if names.is_empty() {
        "no capability".to_owned()
    } else {
        join(names.iter().map(|name| clip(name)), ", ")
    }
}
