//! One name with two numbers, and one number with two names.

use std::collections::hash_map::Entry as Slot;

use foldhash::{HashMap, HashSet};

use super::{Comparison, finding_about, shown};
use crate::base::text::clip;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{SPEC_CONTRADICTION, SPEC_NUMBER, SPEC_NUMBER_TAKEN};
use crate::model::grammar::spell_number;
use crate::model::reservations::ENUMERANTS;
use crate::specs::read::{Home, Statement, stem};

pub fn compare(comparison: &mut Comparison) {
    for statements in comparison.statements {
        contradictions(comparison, statements);
    }
    shared_numbers(comparison);
    for pair in comparison
        .pairs()
        .into_iter()
        .filter(|pair| pair.entry.number.value != pair.statement.number())
    {
        if is_first_finding(comparison, pair.statement) {
            let stated = spelt(pair.statement);
            let message = format!(
                "has {}, but {stated} in {}",
                pair.list.number(pair.entry),
                pair.source()
            );
            let finding = pair.finding(&SPEC_NUMBER, pair.entry.number.span, &message);
            let span = pair.statement.definition.number.span;
            comparison
                .findings
                .push(finding.related(span, format!("the specification has {stated}")));
        }
    }
    comparison
        .all()
        .for_each(|statement| taken_in_grammar(comparison, statement));
}

fn spelt(statement: &Statement) -> String {
    spell_number(statement.kind(), statement.number())
}

/// Marks a statement's number as wrong, with those that repeat it, and says if that is news.
fn is_first_finding(comparison: &mut Comparison, statement: &Statement) -> bool {
    comparison.misnumbered.insert(super::claim(statement))
}

fn agrees_with_grammar(statement: &Statement) -> bool {
    statement
        .entry
        .is_some_and(|entry| entry.number.value == statement.number())
}

/// Of two statements that cannot both be right, puts first the one that the grammar does not back.
fn suspect_first<'s, 'a>(
    later: &'s Statement<'a>,
    earlier: &'s Statement<'a>,
) -> (&'s Statement<'a>, &'s Statement<'a>) {
    if agrees_with_grammar(later) && !agrees_with_grammar(earlier) {
        (earlier, later)
    } else {
        (later, earlier)
    }
}

fn with_grammar(finding: Finding, statement: &Statement) -> Finding {
    match (statement.list(), statement.entry) {
        (Some(list), Some(entry)) => finding.related(
            entry.number.span,
            format!(
                "in the grammar, {} has {}",
                shown(statement),
                list.number(entry)
            ),
        ),
        _ => finding,
    }
}

fn contradictions<'a>(comparison: &mut Comparison<'a>, statements: &'a [Statement<'a>]) {
    let mut first_of: HashMap<(String, &str), &Statement> = HashMap::default();
    for statement in statements {
        let first = *first_of
            .entry((statement.table_key(), statement.name))
            .or_insert(statement);
        let (suspect, other) = suspect_first(statement, first);
        if suspect.number() != other.number() && is_first_finding(comparison, suspect) {
            let source = clip(&suspect.specification.name);
            let message = format!(
                "{source} gives {} both {} and {}",
                shown(suspect),
                spelt(suspect),
                spelt(other)
            );
            let finding = finding_about(
                suspect,
                &SPEC_CONTRADICTION,
                suspect.definition.number.span,
                message,
            );
            let finding = finding.related(
                other.definition.number.span,
                format!("here it is {}", spelt(other)),
            );
            comparison.findings.push(with_grammar(finding, suspect));
        }
    }
}

/// Two definitions with one number, in one specification or in two.
fn shared_numbers(comparison: &mut Comparison) {
    let mut first_of: HashMap<(String, u32), &Statement> = HashMap::default();
    let mut seen = HashSet::default();
    for statement in comparison
        .all()
        .filter(|statement| !matches!(statement.home, Home::Unknown))
    {
        if !seen.insert(super::claim(statement)) {
            continue;
        }
        let spaces = [
            Some(statement.table_key()),
            shared_space(comparison, statement),
        ];
        for space in spaces.into_iter().flatten() {
            match first_of.entry((space, statement.number())) {
                Slot::Vacant(slot) => drop(slot.insert(statement)),
                Slot::Occupied(first) if collide(statement, first.get()) => {
                    let (suspect, other) = suspect_first(statement, first.get());
                    report_shared(comparison, suspect, other);
                }
                Slot::Occupied(_) => {}
            }
        }
    }
}

/// The space that all value enums share, if the number lies in a vendor's part of it.
fn shared_space(comparison: &Comparison, statement: &Statement) -> Option<String> {
    let (registry, list) = (comparison.registry, statement.list()?);
    let space = registry
        .reservations
        .space_of(Some(list.kind?), &registry.manifest)?;
    let is_shared = space.name == ENUMERANTS && list.unit.set.is_none();
    let is_vendors = space
        .block_at(statement.number())
        .is_none_or(|block| block.start > 0);
    if is_shared && is_vendors {
        Some(ENUMERANTS.to_owned())
    } else {
        None
    }
}

fn collide(one: &Statement, other: &Statement) -> bool {
    if agrees_with_grammar(one) && agrees_with_grammar(other) {
        return false;
    }
    let is_one_specification = std::ptr::eq(one.specification, other.specification);
    if one.table_key() != other.table_key() {
        // A vendor may use a number once in each kind, and does so on purpose only within an extension.
        return !is_one_specification && one.entry.is_none() && other.entry.is_none();
    }
    let is_same_entry = one
        .entry
        .zip(other.entry)
        .is_some_and(|(one, other)| std::ptr::eq(one, other));
    !is_same_entry
        && (one.name != other.name && (is_one_specification || stem(one.name) != stem(other.name)))
}

fn report_shared(comparison: &mut Comparison, suspect: &Statement, other: &Statement) {
    if !is_first_finding(comparison, suspect) {
        return;
    }
    let (source, other_source) = (
        clip(&suspect.specification.name),
        clip(&other.specification.name),
    );
    let (name, other_name, number) = (shown(suspect), shown(other), spelt(suspect));
    let (rule, message) = if std::ptr::eq(suspect.specification, other.specification) {
        (
            &SPEC_CONTRADICTION,
            format!("{source} gives {number} to both {name} and {other_name}"),
        )
    } else {
        (
            &SPEC_NUMBER_TAKEN,
            format!("{source} gives {number} to {name}, and {other_source} to {other_name}"),
        )
    };
    let finding = finding_about(suspect, rule, suspect.definition.number.span, message);
    let finding = finding.related(
        other.definition.number.span,
        format!("{other_name} has {number} too"),
    );
    comparison.findings.push(with_grammar(finding, suspect));
}

fn taken_in_grammar(comparison: &mut Comparison, statement: &Statement) {
    let (Some(list), None) = (statement.list(), statement.entry) else {
        return;
    };
    if let Some(holder) = list.table.numbered(statement.number())
        && is_first_finding(comparison, statement)
    {
        let (source, holder_name) = (clip(&statement.specification.name), list.show(&holder.name));
        let message = format!(
            "{source} gives {} to {}, and the grammar to {holder_name}",
            spelt(statement),
            shown(statement)
        );
        let finding = finding_about(
            statement,
            &SPEC_NUMBER_TAKEN,
            statement.definition.number.span,
            message,
        );
        comparison
            .findings
            .push(finding.related(holder.number.span, format!("{holder_name} has it")));
    }
}
