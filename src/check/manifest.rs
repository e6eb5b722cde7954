//! Excuses that no longer excuse anything.

use super::Checker;

use crate::base::text::clip;
use crate::diagnostic::Severity;
use crate::diagnostic::catalogue::STALE_WAIVER;
use crate::json;

pub fn check(checker: &mut Checker) {
    if checker.earlier.has_errors() {
        return;
    }
    let registry = checker.registry;
    for waiver in &registry.manifest.waivers {
        if !waiver.is_for_a_change() && !checker.used_waivers.contains(&waiver.span) {
            let message = format!(
                "the waiver of `{}` for {} matches nothing",
                waiver.rule,
                clip(&waiver.entry)
            );
            checker.report(STALE_WAIVER.at(waiver.span, message).help("delete it"));
        }
    }
    for fault in registry.manifest.faults_at_adoption.iter().flatten() {
        if !checker.used_waivers.contains(&fault.span) {
            let message = format!(
                "the known fault `{}` of {} is mended",
                fault.rule,
                clip(&fault.entry)
            );
            let mut finding = STALE_WAIVER
                .at(fault.span, message)
                .help("`spvreg check --fix` deletes this line")
                .fix(json::edit::remove_from_list(
                    &registry.sources,
                    "faults_at_adoption",
                    fault.span,
                ));
            // To mend a fault must fail nothing.
            finding.severity = Severity::Note;
            checker.report(finding);
        }
    }
}
