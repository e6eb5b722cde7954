use super::Checker;
use crate::base::text::clip;
use crate::diagnostic::catalogue::{STALE_WAIVER, named};

pub fn check(checker: &mut Checker) {
    if checker.earlier.has_errors() {
        return;
    }
    for waiver in &checker.registry.manifest.waivers {
        let is_for_check = named(&waiver.rule).is_some_and(|rule| rule.level.is_none());
        if is_for_check && !checker.used_waivers.contains(&waiver.span) {
            let message = format!(
                "the waiver of `{}` for {} matches nothing",
                waiver.rule,
                clip(&waiver.entry)
            );
            checker.report(STALE_WAIVER.at(waiver.span, message).help("delete it"));
        }
    }
}
