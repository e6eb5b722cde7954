//! How many words an instruction of core may take up.

use std::fmt;

use serde::Serialize;

use crate::model::grammar::{Entry, Quantifier};
use crate::model::manifest::Literal;
use crate::model::registry::Registry;

#[derive(Clone, Copy, Serialize)]
pub struct WordCount {
    pub least: u32,
    /// `None` if an operand repeats, has parameters or has no fixed width.
    pub most: Option<u32>,
}

impl WordCount {
    pub fn of(registry: &Registry, instruction: &Entry) -> Self {
        let (mut least, mut most) = (1, Some(1));
        for operand in &instruction.operands {
            let kind = registry.current().core().kind(&operand.kind);
            let words = kind.map_or(1, |kind| kind.bases.len().max(1) as u32);
            let is_fixed = kind.is_some_and(|kind| {
                let has_parameters = |entry: &Entry| !entry.operands.is_empty();
                let mut parts = kind.bases.iter().chain([&kind.name]);
                parts.all(|part| is_one_word(registry, part))
                    && !kind.enumerants.iter().any(has_parameters)
            });
            if operand.quantifier == Quantifier::One {
                least += words;
            }
            most = most
                .filter(|_| is_fixed && operand.quantifier != Quantifier::Variadic)
                .map(|most| most + words);
        }
        Self { least, most }
    }

    pub fn allows(self, count: u32) -> bool {
        count >= self.least && self.most.is_none_or(|most| count <= most)
    }
}

fn is_one_word(registry: &Registry, kind: &str) -> bool {
    let literal = registry.manifest.core.literals.get(kind);
    matches!(literal, None | Some(Literal::Integer | Literal::Float))
}

impl fmt::Display for WordCount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.most {
            Some(most) if most == self.least => write!(f, "{most}"),
            Some(most) => write!(f, "{} to {most}", self.least),
            None => write!(f, "{} or more", self.least),
        }
    }
}
