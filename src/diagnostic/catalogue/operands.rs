rules! {
    "Operands";

    RESULT_POSITION = "result-position", ERROR, Instructions,
    "The result type must be the first operand, and the result id the next, each once and with no quantifier. An instruction may have a result id without a result type, but not the reverse. A set's instructions and an enumerant's parameters have neither.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "operands" : [ { "kind" : "IdResult" }, { "kind" : "IdResultType" } ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "operands" : [ { "kind" : "IdResultType" }, { "kind" : "IdResult" } ] }"#;

    REQUIRED_AFTER_OPTIONAL = "required-after-optional", ERROR, Instructions,
    "A decoder cannot tell whether an optional operand is there if a required one follows it.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "operands" : [ { "kind" : "IdRef", "quantifier" : "?" }, { "kind" : "IdRef" } ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "operands" : [ { "kind" : "IdRef", "quantifier" : "?" }, { "kind" : "IdRef", "quantifier" : "?" } ] }"#;

    VARIADIC_NOT_LAST = "variadic-not-last", ERROR, Instructions,
    "A variadic operand takes all the words that are left, so it comes last.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "operands" : [ { "kind" : "IdRef", "quantifier" : "*" }, { "kind" : "IdRef" } ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "operands" : [ { "kind" : "IdRef" }, { "kind" : "IdRef", "quantifier" : "*" } ] }"#;

    PARAMETER_FOLLOWED = "parameter-followed", WARNING, Kinds,
    "An optional or variadic parameter takes whatever words come after it, so nothing may follow it. No instruction may have an operand after the one of this kind, and in a mask no higher bit may have a parameter.",
    bad r#"{ "category" : "BitEnum", "kind" : "Flags", "enumerants" : [
  { "enumerant" : "A", "value" : "0x1", "parameters" : [ { "kind" : "IdRef", "quantifier" : "*" } ] },
  { "enumerant" : "B", "value" : "0x2", "parameters" : [ { "kind" : "IdRef" } ] } ] }"#,
    good r#"{ "category" : "BitEnum", "kind" : "Flags", "enumerants" : [
  { "enumerant" : "A", "value" : "0x1", "parameters" : [ { "kind" : "IdRef" } ] },
  { "enumerant" : "B", "value" : "0x2", "parameters" : [ { "kind" : "IdRef", "quantifier" : "*" } ] } ] }"#;

    NON_SEMANTIC_OPERAND = "non-semantic-operand", ERROR, NonSemanticInstructions,
    "Tools handle NonSemantic instructions without knowing their set, so every operand is an id or a composite of ids.",
    bad r#"{ "opname" : "Note", "opcode" : 1, "operands" : [ { "kind" : "LiteralInteger" } ] }"#,
    good r#"{ "opname" : "Note", "opcode" : 1, "operands" : [ { "kind" : "IdRef" } ] }"#;
}
