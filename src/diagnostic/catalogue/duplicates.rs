rules! {
    "Duplicates and aliases";

    DUPLICATE_OPCODE = "duplicate-opcode", FATAL, Instructions,
    "Two instructions take one opcode. In the old dialect that makes an alias, but only if the operand kinds and quantifiers agree.",
    bad r#"{ "opname" : "OpA", "opcode" : 1 },
{ "opname" : "OpB", "opcode" : 1, "operands" : [ { "kind" : "IdRef" } ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1 },
{ "opname" : "OpB", "opcode" : 2, "operands" : [ { "kind" : "IdRef" } ] }"#;

    DUPLICATE_VALUE = "duplicate-value", FATAL, Kinds,
    "Two enumerants of one kind take one value. In the old dialect that makes an alias, but only if the parameters agree.",
    bad r#"{ "category" : "ValueEnum", "kind" : "Mode", "enumerants" : [
  { "enumerant" : "A", "value" : 1 },
  { "enumerant" : "B", "value" : 1, "parameters" : [ { "kind" : "IdRef" } ] } ] }"#,
    good r#"{ "category" : "ValueEnum", "kind" : "Mode", "enumerants" : [
  { "enumerant" : "A", "value" : 1 },
  { "enumerant" : "B", "value" : 2, "parameters" : [ { "kind" : "IdRef" } ] } ] }"#;

    DUPLICATE_NAME = "duplicate-name", FATAL, Instructions,
    "Two different instructions, or two enumerants of one kind, have the same name.",
    bad r#"{ "opname" : "OpA", "opcode" : 1 },
{ "opname" : "OpA", "opcode" : 2 }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1 },
{ "opname" : "OpB", "opcode" : 2 }"#;

    DUPLICATE_ENTRY = "duplicate-entry", ERROR, Instructions,
    "An entry stands twice, alike in every field. `--fix` removes the copy.",
    bad r#"{ "opname" : "OpA", "opcode" : 1 },
{ "opname" : "OpA", "opcode" : 1 }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1 }"#;

    DUPLICATE_KIND = "duplicate-kind", FATAL, Kinds,
    "A file defines one operand kind twice.",
    bad r#"{ "category" : "Id", "kind" : "IdTile" },
{ "category" : "Literal", "kind" : "IdTile" }"#,
    good r#"{ "category" : "Id", "kind" : "IdTile" }"#;

    OLD_STYLE_ALIAS = "old-style-alias", ERROR, Instructions,
    "An entry repeats its neighbour's number and operands, in an edition that uses `aliases`. `--fix` makes it an alias and unites the lists, if its file has aliases already, no other field differs and the names differ only by a suffix. Any other pair may be a wrong number, and needs `--unsafe-fixes`.",
    bad r#"{ "opname" : "OpA", "opcode" : 1 },
{ "opname" : "OpAKHR", "opcode" : 1 }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "aliases" : [ "OpAKHR" ] }"#;

    ALIAS_CLASH = "alias-clash", FATAL, Instructions,
    "An alias is an entry's name, or stands twice.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "aliases" : [ "OpB" ] },
{ "opname" : "OpB", "opcode" : 2 }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "aliases" : [ "OpAKHR" ] },
{ "opname" : "OpB", "opcode" : 2 }"#;
}

/// Stored manifests may hold waivers of these rules. They open, though they lift nothing.
pub fn was_waivable(rule: &Rule) -> bool {
    rule == &DUPLICATE_OPCODE || rule == &DUPLICATE_VALUE
}
