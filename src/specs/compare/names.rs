//! What only the specification has: a name, an entry or a kind.

use foldhash::HashSet;

use super::findings::{Findings, about_entry, about_statement};
use crate::base::source::Span;
use crate::base::text::{clip, nearest};
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{SPEC_MISSING, SPEC_NAME};
use crate::specs::link::{Linked, Linking, Pair, Statement, TableRef};

/// Each suggestion searches a whole table, so only the first findings get one.
const MOST_SUGGESTIONS: usize = 100;

pub fn compare(pair: Pair, findings: &mut Findings) {
    let Pair {
        linked,
        statement,
        list,
        entry,
    } = pair;
    let (suffixes, source) = (linked.suffixes, statement.source());
    for token in statement
        .misspellings
        .iter()
        .filter(|token| !entry.is_called(token))
    {
        let message = format!("spells {} as {token} among its tokens", statement.shown());
        let finding = about_statement(statement, &SPEC_NAME, token.span, &message);
        findings.add(
            finding
                .related(entry.name.span, "in the grammar")
                .help("mend the specification"),
        );
    }
    let is_known = statement.names().any(|name| entry.is_called(name.value));
    for name in statement
        .names()
        .filter(|name| !entry.is_called(name.value))
    {
        let renamed = entry
            .names()
            .find(|own| suffixes.differ_by_suffix(own, name.value));
        let finding = if let Some(full) = entry
            .names()
            .find(|own| suffixes.drops_suffix(name.value, own))
        {
            let message = format!(
                "leaves the suffix off {}, and calls it {name}",
                list.show(full)
            );
            let finding = about_statement(statement, &SPEC_NAME, name.span, &message);
            finding
                .related(full.span, "in the grammar")
                .help("mend the specification: a name keeps its suffix until core takes it in")
        } else {
            let verb = if is_known {
                "is also called"
            } else {
                "is called"
            };
            let message = format!("{verb} {name} in {source}");
            let finding = about_entry(pair, &SPEC_NAME, entry.name.span, &message);
            let finding = finding.related(
                name.span,
                format!("{name} has the same {}", list.number(entry)),
            );
            finding.help(format!(
                "if the specification is right, `spvreg rename {} {name}`",
                list.path(&entry.name)
            ))
        };
        match renamed {
            // One cause gives many names another suffix.
            Some(own) => {
                let cause = format!("{} {}", suffixes.split(own).1, suffixes.split(name.value).1);
                findings.add_caused(finding, statement.specification, cause);
            }
            None => findings.add(finding),
        }
    }
}

/// `misnumbered` has the statements whose number has a finding, which also explains their absence.
pub fn report_missing(
    linking: &Linking,
    linked: &Linked,
    misnumbered: &HashSet<Span>,
    findings: &mut Findings,
) {
    let new = linked
        .statements
        .iter()
        .filter(|statement| statement.entry.is_none());
    for statement in new.filter(|statement| !misnumbered.contains(&statement.span())) {
        let what = match &statement.table {
            TableRef::NewKind(kind) => format!("the kind {}, with {}", clip(kind), statement.name),
            TableRef::NewSet => format!("a set, with {}", statement.name),
            TableRef::Known(_) | TableRef::Unknown => statement.shown(),
        };
        let message = format!("defines {what}, which the grammar lacks");
        let mut finding = about_statement(statement, &SPEC_MISSING, statement.span(), &message);
        if findings.len() < MOST_SUGGESTIONS {
            finding = with_suggestion(finding, linking, statement);
        }
        findings.add_caused(
            finding,
            linked.specification,
            format!("{:?}", statement.table_key()),
        );
    }
}

fn with_suggestion(finding: Finding, linking: &Linking, statement: &Statement) -> Finding {
    let mut namesakes = linking.core.named(statement.name).iter();
    if let Some((list, entry)) =
        namesakes.find(|(_, entry)| entry.number.value == statement.number.value)
    {
        return finding.related(
            entry.name.span,
            format!("the grammar has it as {}", list.show(&entry.name)),
        );
    }
    if let Some(list) = statement.list()
        && let Some(near) = nearest(
            statement.name,
            list.table.iter().map(|entry| entry.name.as_str()),
        )
        && let Some(entry) = linking.core.entry(list, near)
        && !statement.specification.mentions(near)
    {
        return finding.related(
            entry.name.span,
            format!("the nearest name, with {}", list.number(entry)),
        );
    }
    finding
}
