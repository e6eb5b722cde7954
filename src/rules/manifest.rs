use super::{Checker, MANIFEST_FILE, named};
use crate::text::clip;

rules! {
    "Manifest and templates";

    INVALID_MANIFEST = "invalid-manifest", Fatal, MANIFEST_FILE,
    "The manifest, a target.json or a lock file has an unknown key or format, or a value that cannot go into code or a build file.",
    bad r#"{ "format" : 1, "sets" : { "example" : { "header" : "../Example.h" } } }"#,
    good r#"{ "format" : 1, "sets" : { "example" : { "header" : "Example.h" } } }"#;

    TEMPLATE_ERROR = "template-error", Fatal, Template,
    "A template does not parse, or uses something that the view does not have.",
    bad "{{ edition.revison }}",
    good "{{ edition.revision }}";

    STALE_WAIVER = "stale-waiver", Warning, MANIFEST_FILE,
    "A waiver matches no finding, so it could only hide a future mistake. A waiver for a change never goes stale.",
    bad r#"{ "format" : 1, "waivers" : [ { "rule" : "order", "entry" : "OpA", "reason" : "as published" } ] }"#,
    good r#"{ "format" : 1, "waivers" : [ { "rule" : "entry-removed", "entry" : "OpA", "reason" : "never shipped" } ] }"#;
}

pub fn check(checker: &mut Checker) {
    // An error may keep the waived rule from running.
    if crate::finding::has_errors(&checker.findings) {
        return;
    }
    let waivers = checker.registry.manifest.waivers.iter().zip(checker.waivers_used.clone());
    for (waiver, _) in
        waivers.filter(|(waiver, used)| !used && named(&waiver.rule).is_some_and(|rule| rule.level().is_none()))
    {
        let message = format!("the waiver of `{}` for {} matches nothing", waiver.rule, clip(&waiver.entry));
        checker.report(STALE_WAIVER.at(waiver.span, message).help("delete it"));
    }
}
