rules! {
    "Numbers";

    OPCODE_RANGE = "opcode-range", ERROR, Instructions,
    "An opcode fits in 16 bits. A set may waive this, since its opcodes are encoded as whole words.",
    bad r#"{ "opname" : "OpA", "opcode" : 65536 }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1 }"#;

    VALUE_RANGE = "value-range", FATAL, Kinds,
    "A number is not negative. A mask fits in 32 bits, and any other number stays below the `Max` of the headers, 0x7fffffff.",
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
    "A core opcode, enumerant or mask bit lies in a block that somebody has reserved, if spir-v.xml declares its number space. Whose block it is does not matter.",
    bad r#"{ "opname" : "OpA", "opcode" : 5000 }"#,
    good r#"{ "opname" : "OpA", "opcode" : 4095 }"#;

    MAGIC_NUMBER = "magic-number", ERROR, File("unified1/spirv.core.grammar.json"),
    "Every SPIR-V module starts with the word 0x07230203.",
    bad r#"{ "magic_number" : "0x07230230", "major_version" : 1, "minor_version" : 6, "revision" : 1, "instructions" : [], "operand_kinds" : [] }"#,
    good r#"{ "magic_number" : "0x07230203", "major_version" : 1, "minor_version" : 6, "revision" : 1, "instructions" : [], "operand_kinds" : [] }"#;
}
