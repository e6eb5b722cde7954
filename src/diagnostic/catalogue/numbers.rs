rules! {
    "Numbers";

    OPCODE_RANGE = "opcode-range", ERROR, Instructions,
    "An opcode must fit in 16 bits. You may waive this for a set, since a set's opcodes are encoded as whole words.",
    bad r#"{ "opname" : "OpA", "opcode" : 65536 }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1 }"#;

    VALUE_RANGE = "value-range", FATAL, Kinds,
    "A number is negative or too large. A mask must fit in 32 bits. Any other number must be below 0x7fffffff, which the headers use for `Max`.",
    bad r#"{ "category" : "BitEnum", "kind" : "Flags", "enumerants" : [ { "enumerant" : "A", "value" : "0x100000000" } ] }"#,
    good r#"{ "category" : "BitEnum", "kind" : "Flags", "enumerants" : [ { "enumerant" : "A", "value" : "0x80000000" } ] }"#;

    MASK_BITS = "mask-bits", ERROR, Kinds,
    "A mask value with several bits must be a union of bits that have names of their own.",
    bad r#"{ "category" : "BitEnum", "kind" : "Flags", "enumerants" : [
  { "enumerant" : "A", "value" : "0x1" },
  { "enumerant" : "B", "value" : "0x3" } ] }"#,
    good r#"{ "category" : "BitEnum", "kind" : "Flags", "enumerants" : [
  { "enumerant" : "A", "value" : "0x1" },
  { "enumerant" : "B", "value" : "0x2" },
  { "enumerant" : "Both", "value" : "0x3" } ] }"#;

    UNRESERVED_NUMBER = "unreserved-number", ERROR, Instructions,
    "A core opcode, enumerant or mask bit must lie in a block that some vendor has reserved in spir-v.xml. It does not matter which vendor. A kind for which spir-v.xml has no blocks at all is not checked.",
    bad r#"{ "opname" : "OpA", "opcode" : 5000 }"#,
    good r#"{ "opname" : "OpA", "opcode" : 4095 }"#;

    MAGIC_NUMBER = "magic-number", ERROR, File("unified1/spirv.core.grammar.json"),
    "Every SPIR-V module starts with the word 0x07230203.",
    bad r#"{ "magic_number" : "0x07230230", "major_version" : 1, "minor_version" : 6, "revision" : 1, "instructions" : [], "operand_kinds" : [] }"#,
    good r#"{ "magic_number" : "0x07230203", "major_version" : 1, "minor_version" : 6, "revision" : 1, "instructions" : [], "operand_kinds" : [] }"#;
}
