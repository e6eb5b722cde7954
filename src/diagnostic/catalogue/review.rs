rules! {
    "A change as a whole (`review`)";

    STALE_OUTPUT = "stale-output", FATAL, Shell,
        "A generated file is stale, missing or left over; or an adopted tree has a file that spvreg could generate, and that nobody owns.",
        bad "sed -i s/Nop/Idle/ generated/include/spirv/unified1/spirv.h",
        good "spvreg generate";

    WAIVER_ADDED = "waiver-added", NOTE, Shell,
        "The change comes with a waiver that silences a rule for good, so its reviewer should see it.",
        bad r#"sed -i 's/"waivers" : \[/& { "rule" : "spec-name", "entry" : "OpNop", "reason" : "ours" },/' registry/registry.json"#,
        good "spvreg generate";
}
