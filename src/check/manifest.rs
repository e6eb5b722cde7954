use super::Checker;
use crate::base::text::clip;
use crate::diagnostic::catalogue::{STALE_WAIVER, named};

pub fn check(checker: &mut Checker) {
    // An error may keep the waived rule from running.
    if crate::diagnostic::has_errors(&checker.findings) {
        return;
    }
    let waivers = checker
        .registry
        .manifest
        .waivers
        .iter()
        .zip(checker.waivers_used.clone());
    for (waiver, _) in waivers.filter(|(waiver, used)| {
        !used && named(&waiver.rule).is_some_and(|rule| rule.level.is_none())
    }) {
        let message = format!(
            "the waiver of `{}` for {} matches nothing",
            waiver.rule,
            clip(&waiver.entry)
        );
        checker.report(STALE_WAIVER.at(waiver.span, message).help("delete it"));
    }
}
