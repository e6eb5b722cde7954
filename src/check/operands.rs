use foldhash::HashMap;

use super::Checker;
use crate::base::limits;
use crate::base::text::clip;
use crate::diagnostic::Rule;
use crate::diagnostic::catalogue::{
    NON_SEMANTIC_OPERAND, REQUIRED_AFTER_OPTIONAL, RESULT_POSITION, VARIADIC_NOT_LAST,
};
use crate::model::grammar::{Category, Kind, Operand, Quantifier, RESULT_ID, RESULT_TYPE};
use crate::model::registry::{Edition, Unit};

/// The operand at fault, the rule, what is wrong and what to do.
type Fault<'a> = (&'a Operand, &'static Rule, String, &'static str);

pub fn check(checker: &mut Checker, edition: &Edition, unit: &Unit) {
    let kinds = unit
        .set
        .as_ref()
        .filter(|set| set.is_non_semantic())
        .map(|_| edition.kinds_in_scope(unit));
    let damage = checker.damage(unit);
    for list in unit.lists() {
        let may_have_result = unit.set.is_none() && list.kind.is_none();
        for entry in list
            .table
            .entries
            .iter()
            .filter(|entry| !damage.has_faulty_operands(entry))
        {
            // An unknown kind may be a misspelt result.
            let is_known = !entry
                .operands
                .iter()
                .any(|operand| checker.earlier.blames(operand.kind.span));
            let position = is_known
                .then(|| result_fault(&entry.operands, may_have_result))
                .flatten()
                .or_else(|| quantifier_fault(&entry.operands));
            let literals = kinds
                .iter()
                .filter(|_| list.kind.is_none())
                .flat_map(|kinds| {
                    let help = "pass the value as the id of a constant or string";
                    let others = entry
                        .operands
                        .iter()
                        .filter(|operand| !is_made_of_ids(kinds, &operand.kind));
                    others.map(move |operand| {
                        (
                            operand,
                            &NON_SEMANTIC_OPERAND,
                            format!(
                                "takes {}, but a NonSemantic set takes only ids",
                                operand.kind
                            ),
                            help,
                        )
                    })
                });
            for (operand, rule, what, help) in position.into_iter().chain(literals) {
                let finding = rule.at(
                    operand.kind.span,
                    format!("{} {}", list.show(&entry.name), clip(&what)),
                );
                checker.report(finding.entry(list.path(&entry.name)).help(help));
            }
        }
    }
}

fn result_fault(operands: &[Operand], may_have_result: bool) -> Option<Fault<'_>> {
    let position = |kind: &str| {
        operands
            .iter()
            .position(|operand| operand.kind.as_str() == kind)
    };
    let has_type = position(RESULT_TYPE).is_some();
    operands.iter().enumerate().find_map(|(index, operand)| {
        let (kind, help) = (
            operand.kind.as_str(),
            "start the operands with IdResultType and IdResult, or with IdResult alone",
        );
        let wanted = match kind {
            RESULT_TYPE => 0,
            RESULT_ID => usize::from(has_type),
            _ => return None,
        };
        let (what, help) = if !may_have_result {
            (
                format!("takes {kind}, as only a core instruction does"),
                "delete the operand",
            )
        } else if index != wanted {
            (
                format!(
                    "has {kind} as operand {}, but it belongs in place {}",
                    index + 1,
                    wanted + 1
                ),
                help,
            )
        } else if operand.quantifier != Quantifier::One {
            (
                format!("has a quantifier on {kind}"),
                "delete the quantifier",
            )
        } else if position(RESULT_ID).is_none() {
            (format!("has {RESULT_TYPE} but no {RESULT_ID}"), help)
        } else {
            return None;
        };
        Some((operand, &RESULT_POSITION, what, help))
    })
}

fn quantifier_fault(operands: &[Operand]) -> Option<Fault<'_>> {
    operands
        .windows(2)
        .find_map(|pair| match (pair[0].quantifier, pair[1].quantifier) {
            (Quantifier::Variadic, _) => Some((
                &pair[0],
                &VARIADIC_NOT_LAST,
                format!("has the variadic operand {} before {}", pair[0], pair[1]),
                "move the variadic operand to the end",
            )),
            (Quantifier::Optional, Quantifier::One) => {
                let what = format!(
                    "has the required operand {} after the optional {}",
                    pair[1], pair[0]
                );
                Some((
                    &pair[1],
                    &REQUIRED_AFTER_OPTIONAL,
                    what,
                    "make it optional too, or put it before the optional one",
                ))
            }
            _ => None,
        })
}

/// Unknown kinds and cycles pass, since other rules report them.
fn is_made_of_ids(kinds: &HashMap<&str, &Kind>, name: &str) -> bool {
    let mut pending = vec![name];
    for _ in 0..limits::NESTING {
        let Some(name) = pending.pop() else { break };
        match kinds.get(name).map(|kind| (kind.category, &kind.bases)) {
            Some((Category::Composite, bases)) => {
                pending.extend(bases.iter().map(|base| base.as_str()))
            }
            Some((Category::Id, _)) | None => {}
            Some(_) => return false,
        }
    }
    true
}
