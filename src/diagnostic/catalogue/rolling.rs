rules! {
    "Rolling sets";

    ROLLING_BREAK = "rolling-break", ERROR, RollingSet,
    "Each version of a rolling set must hold all of the versions before it. Nothing may be removed or renumbered, and operands must stay as they are. A new operand must be optional and come last.",
    bad r#"{ "version" : 2, "instructions" : [ { "opname" : "A", "opcode" : 1, "operands" : [ { "kind" : "IdRef" } ] } ] }"#,
    good r#"{ "version" : 2, "instructions" : [ { "opname" : "A", "opcode" : 1, "operands" : [ { "kind" : "IdRef", "quantifier" : "?" } ] } ] }"#;

    ROLLING_VERSION = "rolling-version", ERROR, RollingSet,
    "A rolling set that has more than its newest frozen copy needs a higher `version`. This rule also reports a manifest that maps an unpublished version to one that does not exist.",
    bad r#"{ "version" : 1, "instructions" : [ { "opname" : "A", "opcode" : 1 }, { "opname" : "B", "opcode" : 2 } ] }"#,
    good r#"{ "version" : 1, "instructions" : [ { "opname" : "A", "opcode" : 1 } ] }"#;

    ROLLING_RECORD = "rolling-record", WARNING, RollingSet,
    "The manifest must record what each version of a rolling set added. The grammar itself shows only its newest version, so the information would be lost.",
    bad r#"{ "version" : 3, "instructions" : [ { "opname" : "A", "opcode" : 1, "operands" : [ { "kind" : "IdRef", "quantifier" : "?" } ] }, { "opname" : "B", "opcode" : 2 } ] }"#,
    good r#"{ "version" : 3, "instructions" : [ { "opname" : "A", "opcode" : 1, "operands" : [ { "kind" : "IdRef", "quantifier" : "?" } ] } ] }"#;
}
