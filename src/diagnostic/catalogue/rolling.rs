rules! {
    "Rolling sets";

    ROLLING_BREAK = "rolling-break", ERROR, RollingSet,
    "A later version of a rolling set holds all of each earlier one: nothing is removed or renumbered, operands stay as they are, and an added one is optional and trailing.",
    bad r#"{ "version" : 2, "instructions" : [ { "opname" : "A", "opcode" : 1, "operands" : [ { "kind" : "IdRef" } ] } ] }"#,
    good r#"{ "version" : 2, "instructions" : [ { "opname" : "A", "opcode" : 1, "operands" : [ { "kind" : "IdRef", "quantifier" : "?" } ] } ] }"#;

    ROLLING_VERSION = "rolling-version", ERROR, RollingSet,
    "A rolling set that holds more than a frozen version of it needs a higher `version`. The manifest maps an unpublished version only to one that exists.",
    bad r#"{ "version" : 1, "instructions" : [ { "opname" : "A", "opcode" : 1 }, { "opname" : "B", "opcode" : 2 } ] }"#,
    good r#"{ "version" : 1, "instructions" : [ { "opname" : "A", "opcode" : 1 } ] }"#;

    ROLLING_RECORD = "rolling-record", WARNING, RollingSet,
    "The manifest records what each version of a rolling set added, since the grammar cannot tell once its version moves on.",
    bad r#"{ "version" : 3, "instructions" : [ { "opname" : "A", "opcode" : 1, "operands" : [ { "kind" : "IdRef", "quantifier" : "?" } ] }, { "opname" : "B", "opcode" : 2 } ] }"#,
    good r#"{ "version" : 3, "instructions" : [ { "opname" : "A", "opcode" : 1, "operands" : [ { "kind" : "IdRef", "quantifier" : "?" } ] } ] }"#;
}
