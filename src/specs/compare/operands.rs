//! The operands of an instruction, and the extra operands of an enumerant.

use foldhash::HashMap;

use super::{Comparison, Pair, finding_about, shown};
use crate::base::source::Span;
use crate::base::text::{clip, count};
use crate::diagnostic::catalogue::{SPEC_CONTRADICTION, SPEC_OPERANDS};
use crate::model::grammar::{self, Category, Kind, Quantifier, RESULT_ID, RESULT_TYPE};
use crate::specs::read::{Encoding, Index, Operand, STRING_KIND, Statement};

pub fn compare(comparison: &mut Comparison) {
    let edition = comparison.registry.current();
    let kinds: HashMap<&str, _> = edition
        .units
        .iter()
        .map(|unit| (unit.name(), edition.kinds_in_scope(unit)))
        .collect();
    let index = &comparison.indexes.core;
    for pair in comparison.pairs() {
        let Some(stated) = &pair.statement.definition.operands else {
            continue;
        };
        let stated = index.own_operands(stated);
        let operands = Operands {
            index,
            kinds: &kinds[pair.list.unit.name()],
            pair,
            stated,
        };
        if let Some(Difference {
            message,
            in_grammar,
            in_specification,
        }) = operands.difference()
        {
            let finding = pair.finding(&SPEC_OPERANDS, in_grammar, &message);
            let listed = crate::base::text::join(
                operands.stated.iter().map(|operand| clip(&operand.text)),
                " | ",
            );
            let finding = finding
                .related(in_specification, "in the specification")
                .help(format!(
                    "the grammar has {}; the specification has ({listed})",
                    pair.entry.signature()
                ));
            comparison.findings.push(finding);
        }
    }
    comparison
        .all()
        .for_each(|statement| word_count(comparison, statement));
}

/// A fixed word count must be one more than the number of operands that each take one word.
fn word_count(comparison: &mut Comparison, statement: &Statement) {
    let (Some(stated), Some(operands)) = (
        statement.definition.word_count,
        &statement.definition.operands,
    ) else {
        return;
    };
    let is_one_word = |operand: &Operand| {
        operand.quantifier == Quantifier::One
            && !matches!(operand.encoding, Encoding::String | Encoding::Unstated)
    };
    if operands.iter().all(is_one_word) && stated.value as usize != operands.len() + 1 {
        let message = format!(
            "{} gives {} a word count of {stated}, but lists {}",
            clip(&statement.specification.name),
            shown(statement),
            count(operands.len() + 1, "word")
        );
        let mut finding = finding_about(statement, &SPEC_CONTRADICTION, stated.span, message);
        if let Some(entry) = statement.entry {
            finding = finding.related(
                entry.name.span,
                format!("the grammar has {}", entry.signature()),
            );
        }
        comparison.findings.push(finding);
    }
}

struct Difference {
    message: String,
    in_grammar: Span,
    in_specification: Span,
}

struct Operands<'a> {
    index: &'a Index<'a>,
    kinds: &'a HashMap<&'a str, &'a Kind>,
    pair: Pair<'a>,
    stated: Vec<&'a Operand>,
}

impl Operands<'_> {
    /// Only the first, since one missing operand shifts all the others.
    fn difference(&self) -> Option<Difference> {
        let listed = &self.pair.entry.operands;
        if self.pair.statement.definition.has_operands_from_prose
            && listed.is_empty() == self.stated.is_empty()
        {
            return None;
        }
        self.results().or_else(|| self.number()).or_else(|| {
            let mut positions = listed.iter().zip(&self.stated).enumerate();
            positions.find_map(|(index, (own, stated))| {
                let contrast = self.contrast(own, stated)?;
                let name = own
                    .name
                    .as_ref()
                    .map_or(String::new(), |name| format!(" (`{}`)", clip(name)));
                let message = format!(
                    "has operand {}{name} {contrast} in {}",
                    index + 1,
                    self.pair.source()
                );
                Some(Difference {
                    message,
                    in_grammar: own.kind.span,
                    in_specification: stated.span,
                })
            })
        })
    }

    fn at_names(&self, message: String) -> Difference {
        let definition = self.pair.statement.definition;
        Difference {
            message,
            in_grammar: self.pair.entry.name.span,
            in_specification: definition.number.span,
        }
    }

    fn results(&self) -> Option<Difference> {
        let results = [
            (RESULT_ID, Encoding::Result, "result"),
            (RESULT_TYPE, Encoding::ResultType, "result type"),
        ];
        let source = self.pair.source();
        results.into_iter().find_map(|(kind, encoding, noun)| {
            let own = self
                .pair
                .entry
                .operands
                .iter()
                .find(|operand| operand.kind.as_str() == kind);
            match (
                own,
                self.stated
                    .iter()
                    .find(|operand| operand.encoding == encoding),
            ) {
                (Some(own), None) => Some(Difference {
                    in_grammar: own.kind.span,
                    ..self.at_names(format!("has a {noun}, but none in {source}"))
                }),
                (None, Some(stated)) => Some(Difference {
                    in_specification: stated.span,
                    ..self.at_names(format!("has no {noun}, but has one in {source}"))
                }),
                _ => None,
            }
        })
    }

    fn number(&self) -> Option<Difference> {
        let (own, stated) = (self.pair.entry.operands.len(), self.stated.len());
        if own == stated {
            return None;
        }
        let noun = if self.pair.list.kind.is_some() {
            "extra operand"
        } else {
            "operand"
        };
        Some(self.at_names(format!(
            "has {}, but {stated} in {}",
            count(own, noun),
            self.pair.source()
        )))
    }

    /// As in `as an id, but it is a literal`.
    fn contrast(&self, own: &grammar::Operand, stated: &Operand) -> Option<String> {
        if own.quantifier != stated.quantifier {
            return Some(format!(
                "as {}, but it is {}",
                how_often(own.quantifier),
                how_often(stated.quantifier)
            ));
        }
        let kind = self.kinds.get(own.kind.as_str())?;
        if let Some(expected) = self.unmet_kind(kind, stated) {
            return Some(format!("as {}, but it is {expected}", clip(&kind.name)));
        }
        // A name that the other side has in another place shows a swap. Other names differ too often.
        let (own_name, stated_name) = (own.name.as_deref()?, stated.label());
        let is_listed = |name: &str| {
            self.pair
                .entry
                .operands
                .iter()
                .any(|own| own.name.as_deref() == Some(name))
        };
        let is_stated = |name: &str| self.stated.iter().any(|stated| stated.label() == name);
        if own_name != stated_name && is_listed(stated_name) && is_stated(own_name) {
            return Some(format!("in the place that `{}` has", clip(stated_name)));
        }
        None
    }

    /// What the specification says of an operand, if `kind` is not that.
    fn unmet_kind(&self, kind: &Kind, stated: &Operand) -> Option<String> {
        let is_id = |kind: &Kind| kind.category == Category::Id;
        let bases = kind
            .bases
            .iter()
            .filter_map(|base| self.kinds.get(base.as_str()).copied());
        let parts: Vec<&Kind> = if kind.bases.is_empty() {
            vec![kind]
        } else {
            bases.collect()
        };
        let name = kind.name.as_str();
        let is_string = name == STRING_KIND;
        let (is_met, expected) = match (stated.encoding, self.index.kind_of(stated)) {
            (Encoding::ResultType, _) => (name == RESULT_TYPE, "the result type"),
            (Encoding::Result, _) => (name == RESULT_ID, "the result"),
            // A set may take an enumerant as the id of a constant, and its tables leave that unsaid.
            (Encoding::Unstated, _) if self.pair.list.unit.set.is_some() => (true, ""),
            (Encoding::Id | Encoding::Unstated, Some((named, _))) => {
                (named.name.value == name, named.name.as_str())
            }
            (Encoding::Id, None) => (parts.iter().any(|part| is_id(part)), "an id"),
            (Encoding::String, _) => (is_string, "a string"),
            (Encoding::Number | Encoding::Float, _) if is_string => (false, "a number"),
            (Encoding::Literal | Encoding::Number | Encoding::Float, _) => {
                (!parts.iter().all(|part| is_id(part)), "a literal")
            }
            (Encoding::Unstated, None) => (true, ""),
        };
        if is_met {
            None
        } else {
            Some(expected.to_owned())
        }
    }
}

fn how_often(quantifier: Quantifier) -> &'static str {
    match quantifier {
        Quantifier::One => "required",
        Quantifier::Optional => "optional",
        Quantifier::Variadic => "variadic",
    }
}
