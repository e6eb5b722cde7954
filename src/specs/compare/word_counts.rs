//! An instruction's word count, which confirms its operands.

use super::findings::{Findings, about_statement};
use crate::base::text::count;
use crate::diagnostic::catalogue::SPEC_CONTRADICTION;
use crate::model::grammar::Quantifier;
use crate::specs::definitions::{Definition, Encoding, Operand};
use crate::specs::link::Linked;

/// How many words the operands add up to, if that is sure and is not the stated word count.
pub fn miscounted_words(definition: &Definition) -> Option<usize> {
    let operands = &definition.operands.stated()?.value.list;
    let is_one_word = |operand: &Operand| {
        operand.quantifier == Quantifier::One
            && !matches!(operand.encoding, Encoding::String | Encoding::Unstated)
    };
    let words = operands.len() + 1;
    (operands.iter().all(is_one_word) && definition.word_count?.value as usize != words)
        .then_some(words)
}

pub fn check(linked: &Linked, findings: &mut Findings) {
    for statement in &linked.statements {
        for definition in &statement.definitions {
            if let (Some(stated), Some(words)) =
                (definition.word_count, miscounted_words(definition))
            {
                let message = format!(
                    "gives {} a word count of {stated}, but lists {}",
                    statement.shown(),
                    count(words, "word")
                );
                let mut finding =
                    about_statement(statement, &SPEC_CONTRADICTION, stated.span, &message);
                if let Some(entry) = statement.entry {
                    finding = finding.related(
                        entry.name.span,
                        format!("the grammar has {}", entry.signature()),
                    );
                }
                findings.add(finding);
            }
        }
    }
}
