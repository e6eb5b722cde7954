rules! {
    "Habits";

    ALIAS_RANK = "alias-rank", WARNING, Instructions,
    "An entry has an alias that is more official than its primary name. A name with no suffix is the most official, followed by `KHR`, `EXT` and then a vendor's suffix. Disassemblers print the primary name.",
    bad r#"{ "opname" : "OpAEXT", "opcode" : 8, "aliases" : [ "OpAKHR" ] }"#,
    good r#"{ "opname" : "OpAKHR", "opcode" : 8, "aliases" : [ "OpAEXT" ] }"#;

    OPERAND_NAME = "operand-name", WARNING, Instructions,
    "An operand's name has spaces around it, or a `<` or `>` without its partner.",
    bad r#"{ "opname" : "OpA", "opcode" : 8, "operands" : [ { "kind" : "IdRef", "name" : "Value>" } ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 8, "operands" : [ { "kind" : "IdRef", "name" : "Value" } ] }"#;

    OLD_QUOTES = "old-quotes", WARNING, Instructions,
    "An operand's name is in single quotes, as in older grammars, though most names in this file have none. Khronos' generator rejects it.",
    bad r#"{ "opname" : "OpA", "opcode" : 8, "operands" : [
  { "kind" : "IdRef", "name" : "X" }, { "kind" : "IdRef", "name" : "Y" }, { "kind" : "IdRef", "name" : "'Z'" } ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 8, "operands" : [
  { "kind" : "IdRef", "name" : "'X'" }, { "kind" : "IdRef", "name" : "'Y'" }, { "kind" : "IdRef", "name" : "'Z'" } ] }"#;

    OLD_VALUE = "old-value", WARNING, SET_FILE,
    "An enumerant of a set has its value as a decimal string, though most values in this file are numbers.",
    bad r#"{ "instructions" : [], "operand_kinds" : [ { "category" : "ValueEnum", "kind" : "Mode", "enumerants" : [
  { "enumerant" : "A", "value" : 0 }, { "enumerant" : "B", "value" : 1 }, { "enumerant" : "C", "value" : "2" } ] } ] }"#,
    good r#"{ "instructions" : [], "operand_kinds" : [ { "category" : "ValueEnum", "kind" : "Mode", "enumerants" : [
  { "enumerant" : "A", "value" : 0 }, { "enumerant" : "B", "value" : 1 }, { "enumerant" : "C", "value" : 2 } ] } ] }"#;

    RESULT_AS_OPERAND = "result-as-operand", WARNING, Instructions,
    "An id operand is named Result or Result Type. Tools find results by the kinds `IdResult` and `IdResultType`, so they would miss this one.",
    bad r#"{ "opname" : "OpA", "opcode" : 8, "operands" : [ { "kind" : "IdRef", "name" : "Result" } ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 8, "operands" : [ { "kind" : "IdResult" } ] }"#;

    CONTINUED_RESULT = "continued-result", WARNING, Instructions,
    "An instruction that only continues the operands of the one before it must not have a result. The built-in facts say which words in a name mark such an instruction.",
    bad r#"{ "opname" : "OpAContinuedEXT", "opcode" : 8, "operands" : [ { "kind" : "IdResult" } ] }"#,
    good r#"{ "opname" : "OpAContinuedEXT", "opcode" : 8, "operands" : [ { "kind" : "IdRef" } ] }"#;
}
