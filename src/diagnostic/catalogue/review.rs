/// Whether a waiver of the rule accepts one edit, as one of a break does.
pub fn is_about_an_edit(rule: &Rule) -> bool {
    [&INPUT_EDITED, &WAIVER_ADDED].contains(&rule)
}

rules! {
    "A change as a whole (`review`)";

    STALE_OUTPUT = "stale-output", FATAL, Shell,
    "A generated file is out of date, missing, left over or ignored by git. In an adopted tree, this rule also reports a file that spvreg could generate, and that the manifest neither generates nor keeps by hand.",
    bad "sed -i s/Nop/Idle/ generated/include/spirv/unified1/spirv.h",
    good "spvreg generate";

    INPUT_EDITED = "input-edited", ERROR, Shell,
    "The change edits a manifest, a copyright notice, a template or a file that is kept by hand, and `review` does not pass such an edit by itself. If the edit is intended, record that with `--accept`.",
    bad r#"sed -i 's/"imported" *: "/&0/' registry/registry.json"#,
    good "spvreg generate";

    WAIVER_ADDED = "waiver-added", ERROR, Shell,
    "The change adds a waiver or a known fault, which will silence a rule from now on. If that is intended, record it with `--accept`.",
    bad r#"sed -i 's/"waivers" : \[/& { "rule" : "spec-name", "entry" : "OpNop", "reason" : "ours" },/' registry/registry.json"#,
    good "spvreg generate";
}
