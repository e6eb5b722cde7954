rules! {
    "Shape";

    UNKNOWN_KEY = "unknown-key", ERROR, Instructions,
    "An object has a key that the grammar format does not have. Other tools skip such a key, so a misspelt one silently loses data.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "capabilites" : [ "Shader" ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "capabilities" : [ "Shader" ] }"#;

    MISSING_KEY = "missing-key", ERROR, Instructions,
    "An object lacks a key that it needs. In core, an entry needs `version` and an instruction needs `class` if most of the file's instructions have them.",
    bad r#"{ "opname" : "OpA" }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1 }"#;

    DUPLICATE_KEY = "duplicate-key", FATAL, Instructions,
    "An object has one key twice, and readers disagree on which one counts.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "opcode" : 2 }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1 }"#;

    WRONG_TYPE = "wrong-type", FATAL, Instructions,
    "A value has the wrong JSON type. Opcodes and values are integers, and mask bits are hex strings.",
    bad r#"{ "opname" : "OpA", "opcode" : "1" }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1 }"#;

    UNKNOWN_QUANTIFIER = "unknown-quantifier", FATAL, Instructions,
    "A quantifier is `?` for at most one operand, or `*` for any number.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "operands" : [ { "kind" : "IdRef", "quantifier" : "+" } ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "operands" : [ { "kind" : "IdRef", "quantifier" : "*" } ] }"#;

    WRONG_CATEGORY = "wrong-category", FATAL, Kinds,
    "A category is BitEnum, ValueEnum, Id, Literal or Composite, and must fit what the kind holds.",
    bad r#"{ "category" : "Enum", "kind" : "Mode", "enumerants" : [] }"#,
    good r#"{ "category" : "ValueEnum", "kind" : "Mode", "enumerants" : [] }"#;

    DUPLICATE_ITEM = "duplicate-item", ERROR, Instructions,
    "A list names one capability, extension or class twice. `--fix` removes a repeated capability or extension.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "capabilities" : [ "Shader", "Shader" ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "capabilities" : [ "Shader" ] }"#;

    STRAY_QUOTE = "stray-quote", ERROR, Instructions,
    "An operand's name has a single quote without its partner. Older grammars wrap operand names in single quotes, and this one is left over from that.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "operands" : [ { "kind" : "IdRef", "name" : "Value'" } ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "operands" : [ { "kind" : "IdRef", "name" : "'Value'" } ] }"#;
}
