//! Lists of operands that a decoder could not read.

use super::Checker;
use crate::base::limits;
use crate::base::source::Name;
use crate::base::text::clip;
use crate::diagnostic::catalogue::{
    NON_SEMANTIC_OPERAND, PARAMETER_FOLLOWED, REQUIRED_AFTER_OPTIONAL, RESULT_POSITION,
    VARIADIC_NOT_LAST,
};
use crate::diagnostic::{Finding, Rule};
use crate::model::grammar::{Category, Operand, Quantifier, RESULT_ID, RESULT_TYPE};
use crate::model::registry::followers::Followers;
use crate::model::registry::{Edition, Unit};

pub fn check(checker: &mut Checker, edition: &Edition, unit: &Unit) {
    let is_non_semantic = unit.set().is_some_and(|set| set.is_non_semantic());
    for (list, entry) in unit.written_entries() {
        if checker.unread(unit).faulty_operands.contains(&entry.span) {
            continue;
        }
        let (operands, is_instruction) = (&entry.operands, list.of.is_instructions());
        // An unknown kind may be a misspelt result.
        let is_unknown = |operand: &Operand| checker.earlier.blames(operand.kind.span);
        let finding = misplaced_result(operands, unit.is_core() && is_instruction)
            .filter(|_| !operands.iter().any(is_unknown))
            .or_else(|| operands.windows(2).find_map(misplaced_quantifier));
        checker.report_about(list, &entry.name, finding);
        for operand in operands
            .iter()
            .filter(|_| is_non_semantic && is_instruction)
        {
            let kind = &operand.kind;
            if !is_made_of_ids(edition, unit, kind) {
                let what = format!("takes {kind}, but a NonSemantic set takes only ids");
                let help = "pass the value as the id of a constant or string";
                let finding = fault(&NON_SEMANTIC_OPERAND, operand, what, help);
                checker.report(finding.about(list, &entry.name));
            }
        }
    }
}

/// Frozen editions are left out, as they cannot be mended.
pub fn check_parameters(checker: &mut Checker) {
    let edition = checker.registry.current();
    let followers = Followers::of(edition);
    for (list, entry) in edition.entries() {
        if let Some(last) = entry.operands.last()
            && last.quantifier != Quantifier::One
            && let Some(user) = followers.follower_of(list, entry)
        {
            let parameter = clip(&last.to_string());
            let what = format!(
                "ends with the parameter {parameter}, which would take the words that follow it"
            );
            let finding = PARAMETER_FOLLOWED.at(last.kind.span, what);
            let finding = finding.related(user.span, "this puts words after it");
            checker.report(finding.about(list, &entry.name).help(DELETE_QUANTIFIER));
        }
    }
}

const DELETE_QUANTIFIER: &str = "delete the quantifier";

fn fault(rule: &'static Rule, operand: &Operand, what: String, help: &str) -> Finding {
    rule.at(operand.kind.span, clip(&what)).help(help)
}

fn misplaced_result(operands: &[Operand], may_have_result: bool) -> Option<Finding> {
    let has = |kind: &str| operands.iter().any(|operand| operand.kind.as_str() == kind);
    let reorder = "start the operands with IdResultType and IdResult, or with IdResult alone";
    (1..).zip(operands).find_map(|(place, operand)| {
        let kind = operand.kind.as_str();
        let wanted = match kind {
            RESULT_ID if has(RESULT_TYPE) => 2,
            RESULT_ID | RESULT_TYPE => 1,
            _ => return None,
        };
        let (what, help) = if !may_have_result {
            let what = format!("takes {kind}, as only a core instruction does");
            (what, "delete the operand")
        } else if place != wanted {
            let what = format!("has {kind} as operand {place}, but it belongs in place {wanted}");
            (what, reorder)
        } else if operand.quantifier != Quantifier::One {
            (format!("has a quantifier on {kind}"), DELETE_QUANTIFIER)
        } else if !has(RESULT_ID) {
            (format!("has {RESULT_TYPE} but no {RESULT_ID}"), reorder)
        } else {
            return None;
        };
        Some(fault(&RESULT_POSITION, operand, what, help))
    })
}

fn misplaced_quantifier(pair: &[Operand]) -> Option<Finding> {
    let (first, second) = (&pair[0], &pair[1]);
    match (first.quantifier, second.quantifier) {
        (Quantifier::Variadic, _) => {
            let what = format!("has the variadic operand {first} before {second}");
            let help = "move the variadic operand to the end";
            Some(fault(&VARIADIC_NOT_LAST, first, what, help))
        }
        (Quantifier::Optional, Quantifier::One) => {
            let what = format!("has the required operand {second} after the optional {first}");
            let help = "make it optional too, or put it before the optional one";
            Some(fault(&REQUIRED_AFTER_OPTIONAL, second, what, help))
        }
        _ => None,
    }
}

/// Unknown kinds and cycles pass, since other rules report them.
fn is_made_of_ids(edition: &Edition, unit: &Unit, name: &str) -> bool {
    let mut pending = vec![name];
    for _ in 0..limits::NESTING {
        let Some(name) = pending.pop() else { break };
        match edition.kind(unit, name).map(|it| (it.category, &it.bases)) {
            Some((Category::Composite, bases)) => pending.extend(bases.iter().map(Name::as_str)),
            Some((Category::Id, _)) | None => {}
            Some(_) => return false,
        }
    }
    true
}
