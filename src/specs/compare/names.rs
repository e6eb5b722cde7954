//! What only one side has: an extension, an entry or a name.

use foldhash::{HashMap, HashSet};

use super::{Comparison, Pair, claim, finding_about, shown};
use crate::base::source::Name;
use crate::base::text::{clip, count, join, nearest};
use crate::diagnostic::catalogue::{
    SPEC_ABSENT, SPEC_EXTENSION, SPEC_MISSING, SPEC_NAME, SPEC_UNLISTED,
};
use crate::model::grammar::Entry;
use crate::model::registry::List;
use crate::specs::read::{Home, Specification, Statement, Subject};

/// Each suggestion searches a whole table, so only so many findings get one.
const MOST_SUGGESTIONS: usize = 1000;

pub fn compare(comparison: &mut Comparison) {
    let mut members: HashMap<&str, Vec<(List, &Entry)>> = HashMap::default();
    for list in comparison.indexes.core.unit.merged_lists() {
        for entry in list.table.entries.iter() {
            entry.extensions.iter().for_each(|name| {
                members
                    .entry(name.as_str())
                    .or_default()
                    .push((list, entry))
            });
        }
    }
    for (specification, statements) in comparison.specifications.iter().zip(comparison.statements) {
        let members = members
            .get(specification.name.as_str())
            .map_or(&[][..], Vec::as_slice);
        if members.is_empty() && is_absent(statements) {
            absent(comparison, specification, statements);
        } else {
            entries(comparison, statements);
            unlisted(comparison, specification, statements, members);
        }
    }
    extensions(comparison);
}

/// Whether all that the grammar has of a specification is what it restates of others.
fn is_absent(statements: &[Statement]) -> bool {
    let is_new = |statement: &&Statement| statement.entry.is_none();
    let capabilities = || {
        statements
            .iter()
            .filter(|statement| statement.is_capability())
    };
    if capabilities().next().is_some() {
        capabilities().all(|statement| is_new(&statement))
            && statements
                .iter()
                .filter(|statement| !is_new(statement))
                .all(|statement| !is_its_own(statement))
    } else {
        !statements.is_empty() && statements.iter().all(|statement| is_new(&statement))
    }
}

/// Whether the entry is enabled by just what the specification says, as a restated one is not.
fn is_its_own(statement: &Statement) -> bool {
    let suffix = statement.specification.suffix().unwrap_or_default();
    let stated = statement
        .definition
        .capabilities
        .iter()
        .flat_map(|list| &list.value);
    let listed = |name: &String| {
        statement
            .entry
            .is_some_and(|entry| entry.capabilities.iter().any(|own| own.value == *name))
    };
    statement.name.ends_with(suffix)
        && stated
            .filter(|name| statement.specification.names.contains(*name))
            .any(listed)
}

fn absent(comparison: &mut Comparison, specification: &Specification, statements: &[Statement]) {
    let new: HashSet<_> = statements
        .iter()
        .filter(|statement| statement.entry.is_none())
        .map(claim)
        .collect();
    let name = clip(&specification.name);
    let message = format!(
        "the registry does not have {name}, with its {}",
        count(new.len(), "number")
    );
    let mut finding = SPEC_ABSENT
        .at(specification.name.span, message)
        .entry(super::whole(specification));
    if specification.is_extension() {
        finding = finding.help("`spvreg add` inserts an extension from its specification");
    }
    comparison.findings.push(finding);
}

fn entries<'a>(comparison: &mut Comparison, statements: &'a [Statement<'a>]) {
    let mut seen = HashSet::default();
    let mut new_tables = HashSet::default();
    for statement in statements
        .iter()
        .filter(|statement| seen.insert((statement.table_key(), statement.name)))
    {
        match (&statement.home, statement.entry) {
            (Home::Known(_), Some(entry)) if entry.is_called(statement.name) => {}
            (Home::Known(list), Some(entry)) => renamed(
                comparison,
                Pair {
                    statement,
                    list: *list,
                    entry,
                },
            ),
            _ if comparison.misnumbered.contains(&claim(statement)) => {}
            (Home::NewKind(_) | Home::NewSet, _) if !new_tables.insert(statement.table_key()) => {}
            _ => missing(comparison, statement),
        }
    }
}

fn renamed(comparison: &mut Comparison, pair: Pair) {
    let Statement {
        name, definition, ..
    } = pair.statement;
    let message = format!("is called {name} in {}", pair.source());
    let finding = pair.finding(&SPEC_NAME, pair.entry.name.span, &message);
    let finding = finding.related(
        definition.name.span,
        format!("{name} has the same {}", pair.list.number(pair.entry)),
    );
    let help = format!(
        "if the specification is right, `spvreg rename {} {name}`",
        pair.list.path(&pair.entry.name)
    );
    comparison.findings.push(finding.help(help));
}

fn missing(comparison: &mut Comparison, statement: &Statement) {
    let source = clip(&statement.specification.name);
    let what = match &statement.home {
        Home::NewKind(kind) => format!("the kind {}, with {}", clip(kind), statement.name),
        Home::NewSet => format!("a set, with {}", statement.name),
        Home::Known(_) | Home::Unknown => shown(statement),
    };
    let message = format!("{source} defines {what}, which the grammar lacks");
    let mut finding = finding_about(
        statement,
        &SPEC_MISSING,
        statement.definition.name.span,
        message,
    );
    let index = &comparison.indexes.core;
    if let Some((list, entry)) = index
        .named(statement.name)
        .iter()
        .find(|(_, entry)| entry.number.value == statement.number())
    {
        finding = finding.related(
            entry.name.span,
            format!("the grammar has it as {}", list.show(&entry.name)),
        );
    } else if let Some(list) = statement.list()
        && comparison.findings.len() < MOST_SUGGESTIONS
        && let Some(near) = nearest(
            statement.name,
            list.table.entries.iter().map(|entry| entry.name.as_str()),
        )
        && let Some(entry) = index.entry(list, near)
        && !statement.specification.names.contains(near)
    {
        finding = finding.related(
            entry.name.span,
            format!("the nearest name, with {}", list.number(entry)),
        );
    }
    comparison.findings.push(finding);
}

/// Entries that name an extension whose specification does not know them.
fn unlisted(
    comparison: &mut Comparison,
    specification: &Specification,
    statements: &[Statement],
    members: &[(List, &Entry)],
) {
    let paired: HashSet<_> = statements
        .iter()
        .filter_map(|statement| Some(statement.entry?.span))
        .collect();
    let sources = comparison.sources;
    for (list, entry) in members
        .iter()
        .filter(|(_, entry)| !paired.contains(&entry.span))
    {
        if !specification.unread.is_empty()
            || specification.not_text.is_some()
            || entry
                .names()
                .any(|name| specification.mentions(name, sources))
        {
            continue;
        }
        // An entry may also name the extension of a capability that it needs.
        let mut enablers = entry
            .capabilities
            .iter()
            .filter_map(|name| comparison.indexes.core.capability(name));
        if entry.extensions.len() > 1
            && enablers.any(|capability| paired.contains(&capability.span))
        {
            continue;
        }
        let claim = entry
            .extensions
            .iter()
            .find(|name| name.value == specification.name.value);
        let message = format!(
            "{} names {}, which does not mention it",
            list.show(&entry.name),
            clip(&specification.name)
        );
        let finding = SPEC_UNLISTED.at(claim.map_or(entry.name.span, |name| name.span), message);
        let finding = finding
            .related(specification.name.span, "the specification")
            .entry(list.path(&entry.name));
        comparison.findings.push(finding);
    }
}

/// A capability names the extensions that declare it, and so does an entry that no capability enables.
fn extensions(comparison: &mut Comparison) {
    let mut seen = HashSet::default();
    for pair in comparison
        .pairs()
        .into_iter()
        .filter(|pair| pair.list.unit.set.is_none())
    {
        let Pair {
            statement, entry, ..
        } = pair;
        let extension = &statement.specification.name;
        if !must_name_extension(comparison, pair)
            || !statement.specification.is_extension()
            || entry
                .extensions
                .iter()
                .any(|own| own.value == extension.value)
            || !seen.insert((entry.span, extension.span))
        {
            continue;
        }
        let (span, listed) = match entry.extensions.first() {
            Some(first) => (
                first.span,
                join(entry.extensions.iter().map(|name| clip(name)), ", "),
            ),
            None => (entry.name.span, "no extension".to_owned()),
        };
        let finding = pair.finding(
            &SPEC_EXTENSION,
            span,
            &format!("names {listed}, but {} defines it", pair.source()),
        );
        comparison
            .findings
            .push(finding.related(statement.definition.name.span, "defined here"));
    }
}

/// Not so an entry that names none, or that a capability enables whose extension it names.
fn must_name_extension(
    comparison: &Comparison,
    Pair {
        statement, entry, ..
    }: Pair,
) -> bool {
    let enablers = entry
        .capabilities
        .iter()
        .filter_map(|name| comparison.indexes.core.capability(name));
    let theirs: HashSet<&str> = enablers
        .flat_map(|capability| &capability.extensions)
        .map(Name::as_str)
        .collect();
    let is_its_own =
        entry.capabilities.is_empty() || theirs.contains(statement.specification.name.as_str());
    let names_others = !entry.extensions.is_empty()
        && entry
            .extensions
            .iter()
            .all(|name| !theirs.contains(name.as_str()));
    statement.is_capability()
        || (is_its_own && names_others && statement.group.subject != Subject::Tokens)
}
