rules! {
    "Habits";

    ALIAS_RANK = "alias-rank", WARNING, Instructions,
    "An entry's primary name is its most official one: with no suffix, then `KHR`, `EXT` and a vendor's. Disassemblers print the primary name.",
    bad r#"{ "opname" : "OpAEXT", "opcode" : 8, "aliases" : [ "OpAKHR" ] }"#,
    good r#"{ "opname" : "OpAKHR", "opcode" : 8, "aliases" : [ "OpAEXT" ] }"#;

    OPERAND_NAME = "operand-name", WARNING, Instructions,
    "An operand's name has spaces around it, or a `<` or `>` without its partner.",
    bad r#"{ "opname" : "OpA", "opcode" : 8, "operands" : [ { "kind" : "IdRef", "name" : "Value>" } ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 8, "operands" : [ { "kind" : "IdRef", "name" : "Value" } ] }"#;

    OLD_QUOTES = "old-quotes", WARNING, Instructions,
    "An operand's name is in single quotes, in a file whose other names have left that dialect. Khronos' generator rejects it.",
    bad r#"{ "opname" : "OpA", "opcode" : 8, "operands" : [
  { "kind" : "IdRef", "name" : "X" }, { "kind" : "IdRef", "name" : "Y" }, { "kind" : "IdRef", "name" : "'Z'" } ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 8, "operands" : [
  { "kind" : "IdRef", "name" : "'X'" }, { "kind" : "IdRef", "name" : "'Y'" }, { "kind" : "IdRef", "name" : "'Z'" } ] }"#;

    OLD_VALUE = "old-value", WARNING, SET_FILE,
    "A set's value is a decimal string, in a file whose other values are numbers.",
    bad r#"{ "instructions" : [], "operand_kinds" : [ { "category" : "ValueEnum", "kind" : "Mode", "enumerants" : [
  { "enumerant" : "A", "value" : 0 }, { "enumerant" : "B", "value" : 1 }, { "enumerant" : "C", "value" : "2" } ] } ] }"#,
    good r#"{ "instructions" : [], "operand_kinds" : [ { "category" : "ValueEnum", "kind" : "Mode", "enumerants" : [
  { "enumerant" : "A", "value" : 0 }, { "enumerant" : "B", "value" : 1 }, { "enumerant" : "C", "value" : 2 } ] } ] }"#;

    RESULT_AS_OPERAND = "result-as-operand", WARNING, Instructions,
    "An id operand is named Result or Result Type. Tools find results by the kinds `IdResult` and `IdResultType`, so they would miss this one.",
    bad r#"{ "opname" : "OpA", "opcode" : 8, "operands" : [ { "kind" : "IdRef", "name" : "Result" } ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 8, "operands" : [ { "kind" : "IdResult" } ] }"#;

    CONTINUED_RESULT = "continued-result", WARNING, Instructions,
    "An instruction that continues another's operands has no result of its own. The built-in facts say which names those are.",
    bad r#"{ "opname" : "OpAContinuedEXT", "opcode" : 8, "operands" : [ { "kind" : "IdResult" } ] }"#,
    good r#"{ "opname" : "OpAContinuedEXT", "opcode" : 8, "operands" : [ { "kind" : "IdRef" } ] }"#;
}
