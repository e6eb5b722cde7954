//! One name with two numbers, one number with two names, and a wrong word count.

use foldhash::{HashMap, HashSet};

use super::findings::{Findings, about_entry, about_statement};
use crate::base::source::Span;
use crate::base::text::count;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{SPEC_CONTRADICTION, SPEC_NUMBER, SPEC_NUMBER_TAKEN};
use crate::model::registry::Registry;
use crate::model::reservations::ENUMERANTS;
use crate::specs::link::{Linked, Linking, Pair, Statement, TableRef};

/// Returns whether there is a number to compare. Those in `misnumbered` are known to be wrong.
pub fn compare(pair: Pair, misnumbered: &HashSet<Span>, findings: &mut Findings) -> bool {
    let Pair {
        statement,
        list,
        entry,
        ..
    } = pair;
    if misnumbered.contains(&statement.span()) {
        return false;
    } else if !statement.agrees_in_number() {
        let stated = statement.spell(statement.number.value);
        let message = format!(
            "has {}, but {stated} in {}",
            list.number(entry),
            statement.source()
        );
        let finding = about_entry(pair, &SPEC_NUMBER, entry.number.span, &message);
        let finding = finding.related(
            statement.number.span,
            format!("the specification has {stated}"),
        );
        // A row that one side lacks shifts all that follow it.
        let shift = entry.number.value.wrapping_sub(statement.number.value);
        findings.add_caused(finding, statement.specification, shift.to_string());
    }
    statement.numbers().next().is_some()
}

/// Holds the specifications' numbers against each other, and new ones against the grammar's.
/// Returns the statements that it blames for a number which is another's.
pub fn compare_specifications(linking: &Linking, findings: &mut Findings) -> HashSet<Span> {
    let mut misnumbered = HashSet::default();
    let mut first_of = HashMap::default();
    for linked in &linking.documents {
        for statement in &linked.statements {
            two_numbers(statement, findings);
            wrong_word_counts(statement, findings);
            let shared = is_in_shared_space(linking.registry, statement).then_some(None);
            let own = (!matches!(statement.table, TableRef::Unknown))
                .then(|| Some(statement.table_key()));
            for space in own.into_iter().chain(shared) {
                let first = *first_of
                    .entry((space, statement.number.value))
                    .or_insert(statement);
                // The grammar's backing decides who is to blame.
                let (suspect, other) = match statement.agrees_in_number() {
                    true => (first, statement),
                    false => (statement, first),
                };
                if collide(linked, suspect, other) && misnumbered.insert(suspect.span()) {
                    let cause = format!("with {}", other.source());
                    findings.add_caused(two_names(suspect, other), suspect.specification, cause);
                }
            }
        }
    }
    for statement in linking
        .statements()
        .filter(|statement| statement.entry.is_none())
    {
        if let Some(list) = statement.list()
            && let Some(owner) = list.table.numbered(statement.number.value)
            && misnumbered.insert(statement.span())
        {
            let (number, owner_name) = (statement.number, list.show(&owner.name));
            let message = format!(
                "gives {} to {}, and the grammar to {owner_name}",
                statement.spell(number.value),
                statement.shown()
            );
            let finding = about_statement(statement, &SPEC_NUMBER_TAKEN, number.span, &message);
            let finding = finding.related(owner.number.span, format!("{owner_name} has it"));
            findings.add_caused(finding, statement.specification, "with the grammar");
        }
    }
    misnumbered
}

fn with_grammar(finding: Finding, statement: &Statement) -> Finding {
    let Some((list, entry)) = statement.list().zip(statement.entry) else {
        return finding;
    };
    let message = format!(
        "in the grammar, {} has {}",
        statement.shown(),
        list.number(entry)
    );
    finding.related(entry.number.span, message)
}

fn two_numbers(statement: &Statement, findings: &mut Findings) {
    let Some(rival) = statement.rival_number() else {
        return;
    };
    let [suspect, other] = [rival, statement.number].map(|number| statement.spell(number.value));
    let message = format!("gives {} both {suspect} and {other}", statement.shown());
    let finding = about_statement(statement, &SPEC_CONTRADICTION, rival.span, &message);
    let finding = finding.related(statement.number.span, format!("here it is {other}"));
    let shift = rival.value.wrapping_sub(statement.number.value);
    findings.add_caused(
        with_grammar(finding, statement),
        statement.specification,
        shift.to_string(),
    );
}

fn wrong_word_counts(statement: &Statement, findings: &mut Findings) {
    for (stated, words) in statement.wrong_word_counts() {
        let (name, words) = (statement.shown(), count(words, "word"));
        let message = format!("gives {name} a word count of {stated}, but lists {words}");
        let mut finding = about_statement(statement, &SPEC_CONTRADICTION, stated.span, &message);
        if let Some(entry) = statement.entry {
            let operands = format!("the grammar has {}", entry.signature());
            finding = finding.related(entry.name.span, operands);
        }
        findings.add(finding);
    }
}

/// Whether the number lies in a vendor's part of the space that all value enums share.
fn is_in_shared_space(registry: &Registry, statement: &Statement) -> bool {
    let space = statement.list().and_then(|list| registry.space_of(list));
    space.is_some_and(|space| {
        let block = space.block_at(statement.number.value);
        space.name == ENUMERANTS && block.is_none_or(|block| block.start > 0)
    })
}

fn collide(linked: &Linked, suspect: &Statement, other: &Statement) -> bool {
    let is_one_specification = suspect.specification.file == other.specification.file;
    if suspect.table_key() != other.table_key() {
        // A vendor may use a number once in each kind, and does so on purpose only within an extension.
        return !is_one_specification && suspect.entry.is_none() && other.entry.is_none();
    }
    let is_same_entry = suspect
        .entry
        .zip(other.entry)
        .is_some_and(|(one, other)| one.span == other.span);
    !suspect.agrees_in_number()
        && !is_same_entry
        && !linked.suffixes.differ_by_suffix(suspect.name, other.name)
}

fn two_names(suspect: &Statement, other: &Statement) -> Finding {
    let (name, other_name, number) = (
        suspect.shown(),
        other.shown(),
        suspect.spell(suspect.number.value),
    );
    let (rule, message) = if suspect.specification.file == other.specification.file {
        (
            &SPEC_CONTRADICTION,
            format!("gives {number} to both {name} and {other_name}"),
        )
    } else {
        (
            &SPEC_NUMBER_TAKEN,
            format!(
                "gives {number} to {name}, and {} to {other_name}",
                other.source()
            ),
        )
    };
    let finding = about_statement(suspect, rule, suspect.number.span, &message);
    with_grammar(
        finding.related(other.number.span, format!("{other_name} has {number} too")),
        suspect,
    )
}
