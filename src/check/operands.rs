use super::Checker;
use crate::base::limits;
use crate::base::text::clip;
use crate::diagnostic::Rule;
use crate::diagnostic::catalogue::{
    NON_SEMANTIC_OPERAND, PARAMETER_FOLLOWED, REQUIRED_AFTER_OPTIONAL, RESULT_POSITION,
    VARIADIC_NOT_LAST,
};
use crate::model::grammar::{Category, Operand, Quantifier, RESULT_ID, RESULT_TYPE};
use crate::model::registry::followers::Followers;
use crate::model::registry::{Edition, Unit};

/// The operand at fault, the rule, what is wrong and what to do.
type Fault<'a> = (&'a Operand, &'static Rule, String, &'static str);

pub fn check(checker: &mut Checker, edition: &Edition, unit: &Unit) {
    let damage = checker.damage(unit);
    let is_non_semantic = unit.set().is_some_and(|set| set.is_non_semantic());

    for (list, entry) in unit
        .written_entries()
        .filter(|(_, entry)| !damage.has_faulty_operands(entry))
    {
        let operands = &entry.operands;
        let mut fault = None;
        // An unknown kind may be a misspelt result.
        if !operands
            .iter()
            .any(|operand| checker.earlier.blames(operand.kind.span))
        {
            fault = result_fault(operands, unit.is_core() && list.of.is_instructions());
        }
        let mut faults = Vec::from_iter(fault.or_else(|| quantifier_fault(operands)));
        if is_non_semantic && list.of.is_instructions() {
            for operand in operands
                .iter()
                .filter(|operand| !is_made_of_ids(edition, unit, &operand.kind))
            {
                let what = format!(
                    "takes {}, but a NonSemantic set takes only ids",
                    operand.kind
                );
                faults.push((
                    operand,
                    &NON_SEMANTIC_OPERAND,
                    what,
                    "pass the value as the id of a constant or string",
                ));
            }
        }
        for (operand, rule, what, help) in faults {
            let finding = rule.at(
                operand.kind.span,
                format!("{} {}", list.show(&entry.name), clip(&what)),
            );
            checker.report(finding.entry(list.path(&entry.name)).help(help));
        }
    }
}

/// The frozen editions are past mending, and are spared the search.
pub fn check_parameters(checker: &mut Checker) {
    let edition = checker.registry.current();
    let followers = Followers::of(edition);
    for list in edition
        .units
        .iter()
        .flat_map(Unit::merged_lists)
        .filter(|list| !list.of.is_instructions())
    {
        for entry in list.table.entries.iter() {
            if let Some(last) = entry.operands.last()
                && last.quantifier != Quantifier::One
                && let Some(user) = followers.follower_of(list, entry)
            {
                let message = format!(
                    "{} ends with the parameter {}, which would take the words that follow it",
                    list.show(&entry.name),
                    clip(&last.to_string())
                );
                let finding = PARAMETER_FOLLOWED
                    .at(last.kind.span, message)
                    .entry(list.path(&entry.name));
                checker.report(
                    finding
                        .related(user.span, "this puts words after it")
                        .help("delete the quantifier"),
                );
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
fn is_made_of_ids(edition: &Edition, unit: &Unit, name: &str) -> bool {
    let mut pending = vec![name];
    for _ in 0..limits::NESTING {
        let Some(name) = pending.pop() else { break };
        match edition
            .kind(unit, name)
            .map(|kind| (kind.category, &kind.bases))
        {
            Some((Category::Composite, bases)) => {
                pending.extend(bases.iter().map(|base| base.as_str()))
            }
            Some((Category::Id, _)) | None => {}
            Some(_) => return false,
        }
    }
    true
}
