//! Holds the registry against the specifications. Either side may be wrong, so each finding shows both.

mod availability;
mod coverage;
mod names;
mod numbers;
mod operands;

use std::collections::BTreeSet;

use foldhash::HashSet;

pub use coverage::Coverage;

use crate::check::Verdict;

use crate::base::source::{Sources, Span};
use crate::base::text::{clip, count};
use crate::diagnostic::catalogue::{
    SPEC_UNREAD, STALE_WAIVER, is_about_specifications, loses_file, named,
};
use crate::diagnostic::{EntryPath, Finding, Rule, Scope};

use crate::model::grammar::Entry;
use crate::model::manifest::{Waiver, WaiverIndex};
use crate::model::registry::{List, Registry};
use crate::specs::read::{self, Home, Indexes, Specification, Statement, Subject};

/// An error for each specification that is no text.
pub fn unreadable(specifications: &[Specification]) -> Vec<Finding> {
    specifications
        .iter()
        .filter_map(|specification| specification.not_text)
        .map(Finding::from)
        .collect()
}

#[derive(Default)]
pub struct Report {
    /// Those that no waiver lifts. `Finding::entries` gives the entries that each is about.
    pub findings: Vec<Finding>,
    pub coverage: Coverage,
}

/// Nothing is compared if a file of the registry is unreadable.
pub fn compare(verdict: &Verdict, specifications: &[Specification], sources: &Sources) -> Report {
    let registry = &verdict.registry;
    let errors = || {
        verdict
            .findings()
            .iter()
            .filter(|finding| finding.is_error())
    };
    if errors().any(|error| loses_file(error.rule)) {
        return Report::default();
    }
    let indexes = Indexes::of(registry);
    let statements: Vec<Vec<Statement>> = specifications
        .iter()
        .map(|specification| read::link(specification, &indexes))
        .collect();
    let mut comparison = Comparison {
        registry,
        sources,
        indexes: &indexes,
        specifications,
        statements: &statements,
        errors: errors().map(|error| error.span).collect(),
        misnumbered: HashSet::default(),
        findings: unreadable(specifications),
    };
    for specification in specifications {
        for fault in &specification.unread {
            let finding = SPEC_UNREAD
                .at(fault.span, &fault.value)
                .entry(whole(specification));
            comparison
                .findings
                .push(finding.help("nothing here was compared; review it by eye"));
        }
    }
    // A number that is wrong also looks like a missing entry, so numbers are judged first.
    numbers::compare(&mut comparison);
    names::compare(&mut comparison);
    operands::compare(&mut comparison);
    availability::compare(&mut comparison);
    let findings = std::mem::take(&mut comparison.findings);
    let mut report = Report {
        findings: apply_waivers(&comparison, findings),
        coverage: Coverage::default(),
    };
    report.coverage.line = coverage(specifications);
    for pair in comparison.pairs() {
        let path = pair.list.path(&pair.entry.name);
        let compared = report.coverage.entries.entry(path).or_default();
        compared.number = true;
        compared.operands |= pair.statement.definition.operands.is_some();
        compared.capabilities |= pair.statement.definition.capabilities.is_some();
    }
    report
}

/// A waiver is stale only if its entry was compared, as any part of the specifications may be given.
fn apply_waivers(comparison: &Comparison, mut findings: Vec<Finding>) -> Vec<Finding> {
    let (manifest, sources) = (&comparison.registry.manifest, comparison.sources);
    let index = WaiverIndex::new(&manifest.waivers);
    let mut used = HashSet::default();
    findings.retain(|finding| {
        let waivers = index.covering(finding, sources);
        used.extend(waivers.iter().map(|waiver| waiver.span));
        waivers.is_empty()
    });
    let is_idle = |waiver: &&Waiver| {
        !used.contains(&waiver.span) && named(&waiver.rule).is_some_and(is_about_specifications)
    };
    let idle: Vec<&Waiver> = manifest.waivers.iter().filter(is_idle).collect();
    if !idle.is_empty() && comparison.errors.is_empty() {
        let paths = comparison
            .all()
            .map(path)
            .chain(comparison.specifications.iter().map(whole));
        let compared: HashSet<String> = paths.flat_map(|path| path.spellings()).collect();
        for waiver in idle
            .into_iter()
            .filter(|waiver| compared.contains(&waiver.entry))
        {
            let message = format!(
                "the waiver of `{}` for {} matches nothing in these specifications",
                waiver.rule,
                clip(&waiver.entry)
            );
            findings.push(STALE_WAIVER.at(waiver.span, message).help("delete it"));
        }
    }
    findings.sort_by_key(|finding| finding.span);
    findings
}

/// How much was read, as one line for the user.
pub fn coverage(specifications: &[Specification]) -> String {
    let definitions_of = |subjects: &[Subject]| {
        let groups = specifications
            .iter()
            .flat_map(|specification| &specification.groups);
        groups
            .filter(|group| subjects.contains(&group.subject))
            .map(|group| group.definitions.len())
            .sum()
    };
    format!(
        "read {} and {} in {}; {} could not be read",
        count(
            definitions_of(&[Subject::Instructions, Subject::SetInstructions]),
            "instruction table"
        ),
        count(definitions_of(&[Subject::Enumerants]), "enumerant row"),
        count(specifications.len(), "specification"),
        specifications
            .iter()
            .map(|specification| specification.unread.len())
            .sum::<usize>()
    )
}

struct Comparison<'a> {
    registry: &'a Registry,
    /// The registry's files and the specifications'.
    sources: &'a Sources,
    indexes: &'a Indexes<'a>,
    specifications: &'a [Specification],
    /// For each specification.
    statements: &'a [Vec<Statement<'a>>],
    /// Where the registry has errors of its own.
    errors: BTreeSet<Span>,
    /// The claims whose number has a finding.
    misnumbered: HashSet<Claim>,
    findings: Vec<Finding>,
}

impl<'a> Comparison<'a> {
    fn all(&self) -> impl Iterator<Item = &'a Statement<'a>> + use<'a> {
        self.statements.iter().flatten()
    }

    /// The statements that have a sound entry to be compared with.
    fn pairs(&self) -> Vec<Pair<'a>> {
        let pair = |statement: &'a Statement| {
            Some(Pair {
                statement,
                list: statement.list()?,
                entry: statement.entry?,
            })
        };
        let is_sound = |pair: &Pair| {
            let span = pair.entry.span;
            self.errors
                .range(span.at_start()..span.at_end())
                .next()
                .is_none()
        };
        self.all().filter_map(pair).filter(is_sound).collect()
    }
}

#[derive(Clone, Copy)]
struct Pair<'a> {
    statement: &'a Statement<'a>,
    list: List<'a>,
    entry: &'a Entry,
}

impl Pair<'_> {
    /// A finding in the grammar, which goes on from the entry's name with `message`.
    fn finding(&self, rule: &'static Rule, span: Span, message: &str) -> Finding {
        let name = &self.entry.name;
        rule.at(span, format!("{} {message}", self.list.show(name)))
            .entry(self.list.path(name))
    }

    fn source(&self) -> String {
        clip(&self.statement.specification.name)
    }
}

/// A specification, a table, a name and a number. A token table repeats the claims of the other tables.
type Claim = (Span, String, String, u32);

fn claim(statement: &Statement) -> Claim {
    (
        statement.specification.name.span,
        statement.table_key(),
        statement.name.to_owned(),
        statement.number(),
    )
}

/// A statement's name in a message.
fn shown(statement: &Statement) -> String {
    match &statement.home {
        Home::Known(list) => list.show(statement.name),
        Home::NewKind(kind) => format!("{}.{}", clip(kind), statement.name),
        Home::NewSet | Home::Unknown => statement.name.to_owned(),
    }
}

/// A statement's name in a waiver.
fn path(statement: &Statement) -> EntryPath {
    match &statement.home {
        Home::Known(list) => list.path(statement.entry.map_or(statement.name, |entry| &entry.name)),
        Home::NewKind(kind) => Scope::default().kind(kind),
        Home::NewSet | Home::Unknown => Scope::default().entry(None, statement.name),
    }
}

fn whole(specification: &Specification) -> EntryPath {
    Scope::default().other(&specification.name)
}

fn finding_about(
    statement: &Statement,
    rule: &'static Rule,
    span: Span,
    message: String,
) -> Finding {
    rule.at(span, message).entry(path(statement))
}
