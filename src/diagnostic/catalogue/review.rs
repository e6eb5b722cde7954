/// Whether a waiver of the rule accepts one edit, as one of a break does.
pub fn is_about_an_edit(rule: &Rule) -> bool {
    [&INPUT_EDITED, &WAIVER_ADDED].contains(&rule)
}

rules! {
    "A change as a whole (`review`)";

    STALE_OUTPUT = "stale-output", FATAL, Shell,
        "A generated file is stale, missing, left over or ignored by git; or an adopted tree has a file that spvreg could generate, and that nobody owns.",
        bad "sed -i s/Nop/Idle/ generated/include/spirv/unified1/spirv.h",
        good "spvreg generate";

    INPUT_EDITED = "input-edited", ERROR, Shell,
        "The change edits a manifest, a notice, a template or a file that is kept by hand, in a way that is not on the list of what `review` passes. If that is intended, `--accept` records it.",
        bad r#"sed -i 's/"imported" *: "/&0/' registry/registry.json"#,
        good "spvreg generate";

    WAIVER_ADDED = "waiver-added", ERROR, Shell,
        "The change brings a waiver or a known fault, which silences a rule from then on. If that is intended, `--accept` records it.",
        bad r#"sed -i 's/"waivers" : \[/& { "rule" : "spec-name", "entry" : "OpNop", "reason" : "ours" },/' registry/registry.json"#,
        good "spvreg generate";
}
