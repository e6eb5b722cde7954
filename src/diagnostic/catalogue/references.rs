rules! {
    "References";

    UNKNOWN_KIND = "unknown-kind", FATAL, Instructions,
    "An operand, a parameter or a composite's base names a kind that neither its set nor core defines.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "operands" : [ { "kind" : "IdReff" } ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "operands" : [ { "kind" : "IdRef" } ] }"#;

    UNKNOWN_CAPABILITY = "unknown-capability", FATAL, Instructions,
    "A list of capabilities has a name that is not an enumerant of core's `Capability` kind.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "capabilities" : [ "Shadr" ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "capabilities" : [ "Shader" ] }"#;

    UNKNOWN_CLASS = "unknown-class", ERROR, Instructions,
    "An instruction's class is not one of the tags in `instruction_printing_class`.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "class" : "Memroy" }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "class" : "Memory" }"#;

    CAPABILITY_ALIAS = "capability-alias", ERROR, Instructions,
    "A list of capabilities uses an alias, which some tools do not resolve. `--fix` writes the primary name.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "capabilities" : [ "ShaderKHR" ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "capabilities" : [ "Shader" ] }"#;

    EXTENSION_AS_CAPABILITY = "extension-as-capability", FATAL, Instructions,
    "A capability list holds an extension's name.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "capabilities" : [ "SPV_KHR_example" ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "extensions" : [ "SPV_KHR_example" ] }"#;

    CAPABILITY_CYCLE = "capability-cycle", FATAL, OverlayKinds,
    "A capability implies itself, directly or through others.",
    bad r#"{ "kind" : "Capability", "enumerants" : [
  { "enumerant" : "A", "value" : 2, "capabilities" : [ "B" ] },
  { "enumerant" : "B", "value" : 3, "capabilities" : [ "A" ] } ] }"#,
    good r#"{ "kind" : "Capability", "enumerants" : [
  { "enumerant" : "A", "value" : 2 },
  { "enumerant" : "B", "value" : 3, "capabilities" : [ "A" ] } ] }"#;

    COMPOSITE_CYCLE = "composite-cycle", FATAL, Kinds,
    "A composite kind is among its own bases, directly or through others, so its operand would never end.",
    bad r#"{ "category" : "Composite", "kind" : "Pair", "bases" : [ "IdRef", "Pair" ] }"#,
    good r#"{ "category" : "Composite", "kind" : "Pair", "bases" : [ "IdRef", "IdRef" ] }"#;
}
