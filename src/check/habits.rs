//! Habits that all published entries keep. A breach gives sound outputs, but is most likely a
//! mistake.

use super::Checker;
use crate::base::text::clip;
use crate::diagnostic::Finding;
use crate::diagnostic::catalogue::{ALIAS_RANK, CONTINUED_RESULT, RESULT_AS_OPERAND};
use crate::model::grammar::{Entry, RESULT_ID, RESULT_TYPE};
use crate::model::manifest::Manifest;
use crate::model::registry::{Edition, List, Unit};

pub fn check(checker: &mut Checker, _: &Edition, unit: &Unit) {
    let manifest = &checker.registry.manifest;
    for (list, entry) in unit.written_entries() {
        if checker.earlier.distrusts(entry.span.file) {
            continue;
        }
        checker.report_about(list, &entry.name, outranking_alias(manifest, list, entry));
        if unit.is_core() && list.of.is_instructions() {
            checker.report_about(list, &entry.name, result_as_operand(entry));
            checker.report_about(list, &entry.name, continued_result(manifest, entry));
        }
    }
}

fn outranking_alias(manifest: &Manifest, list: List, entry: &Entry) -> Option<Finding> {
    let best = manifest.vendors.known_suffixes().outranking(entry)?;
    let (name, alias) = (list.show(&entry.name), clip(best));
    let what = format!("has the alias {alias}, which is the more official name");
    let help = format!("swap the two, as `spvreg rename {name} {alias}` does");
    Some(ALIAS_RANK.at(best.span, what).help(help))
}

fn result_as_operand(entry: &Entry) -> Option<Finding> {
    entry.operands.iter().find_map(|operand| {
        let name = operand.name.as_deref();
        let name = name.filter(|name| name.starts_with(['R', 'r']))?;
        let letters: String = name.to_lowercase().matches(char::is_alphabetic).collect();
        let meant = match letters.as_str() {
            "result" | "resultid" => RESULT_ID,
            "resulttype" => RESULT_TYPE,
            _ => return None,
        };
        if !operand.kind.starts_with("Id") || operand.kind.as_str() == meant {
            return None;
        }
        let message = format!("takes `{}` as an {}", clip(name), clip(&operand.kind));
        let help = if entry.has_operand(meant) {
            format!("it has an {meant} already, so delete this operand or give it another name")
        } else {
            format!("write {{ \"kind\" : \"{meant}\" }}")
        };
        Some(RESULT_AS_OPERAND.at(operand.kind.span, message).help(help))
    })
}

fn continued_result(manifest: &Manifest, entry: &Entry) -> Option<Finding> {
    if !manifest.conventions.is_continuation(&entry.name) {
        return None;
    }
    let mut kinds = entry.operands.iter().map(|operand| &operand.kind);
    let result = kinds.find(|kind| [RESULT_ID, RESULT_TYPE].contains(&kind.as_str()))?;
    let what = "continues another instruction, but has a result";
    let help = format!("delete {RESULT_TYPE} and {RESULT_ID}");
    Some(CONTINUED_RESULT.at(result.span, what).help(help))
}
