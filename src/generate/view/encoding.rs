//! What a decoder must know of a kind or an instruction, in the words of the generated tables.

use crate::model::grammar::{Category, Entry, Kind, RESULT_ID, RESULT_TYPE};
use crate::model::manifest::{CoreFacts, Literal, Role};

pub fn of_kind(facts: &CoreFacts, kind: &Kind) -> String {
    if let Some(literal) = literal(facts, kind) {
        return format!("{literal:?}");
    }
    let word = match (kind.category, kind.name.as_str()) {
        (Category::ValueEnum, _) => "Value",
        (Category::BitEnum, _) => "Mask",
        (Category::Composite, _) => "Composite",
        (_, RESULT_TYPE) => "ResultType",
        (_, RESULT_ID) => "ResultId",
        _ => "Id",
    };
    word.to_owned()
}

pub fn literal(facts: &CoreFacts, kind: &Kind) -> Option<Literal> {
    let stated = || facts.literals.get(kind.name.as_str()).copied();
    (kind.category == Category::Literal).then(|| stated().unwrap_or(Literal::Integer))
}

pub fn role(facts: &CoreFacts, instruction: &Entry) -> Option<Role> {
    let mut names = instruction.names();
    names.find_map(|name| facts.roles.get(name.as_str()).copied())
}

/// Which of the instruction's words holds an id whose meaning decides how its operands are
/// encoded: a type, a selector or a set. The opcode is word 0.
pub fn context_word(facts: &CoreFacts, instruction: &Entry) -> Option<usize> {
    if role(facts, instruction) == Some(Role::Switch) {
        return Some(1);
    }
    let mut operands = instruction.operands.iter().enumerate();
    operands.find_map(
        |(index, operand)| match facts.literals.get(operand.kind.as_str())? {
            Literal::Number | Literal::CoreInstruction => Some(1),
            Literal::SetInstruction => Some(index),
            Literal::Integer | Literal::Float | Literal::String => None,
        },
    )
}
