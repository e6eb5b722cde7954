rules! {
    "Duplicates and aliases";

    DUPLICATE_OPCODE = "duplicate-opcode", FATAL, Instructions,
    "Two instructions have the same opcode. Older grammars write an alias that way, but only if the two have the same operand kinds and quantifiers.",
    bad r#"{ "opname" : "OpA", "opcode" : 1 },
{ "opname" : "OpB", "opcode" : 1, "operands" : [ { "kind" : "IdRef" } ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1 },
{ "opname" : "OpB", "opcode" : 2, "operands" : [ { "kind" : "IdRef" } ] }"#;

    DUPLICATE_VALUE = "duplicate-value", FATAL, Kinds,
    "Two enumerants of one kind have the same value. Older grammars write an alias that way, but only if the two have the same parameters.",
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
    "An entry repeats the number and operands of the entry before it, as older grammars write an alias, but this edition uses `aliases`. `--fix` turns it into an alias and merges the two entries' lists. It does so only if the file already has `aliases`, the names differ only by a suffix, and no other field differs. If the names differ by more, the number may simply be wrong, so the fix needs `--unsafe-fixes`.",
    bad r#"{ "opname" : "OpA", "opcode" : 1 },
{ "opname" : "OpAKHR", "opcode" : 1 }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "aliases" : [ "OpAKHR" ] }"#;

    ALIAS_CLASH = "alias-clash", FATAL, Instructions,
    "An alias is also the name of an entry, or is listed twice.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "aliases" : [ "OpB" ] },
{ "opname" : "OpB", "opcode" : 2 }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "aliases" : [ "OpAKHR" ] },
{ "opname" : "OpB", "opcode" : 2 }"#;
}

/// Stored manifests may hold waivers of these rules. They open, though they lift nothing.
pub fn was_waivable(rule: &Rule) -> bool {
    rule == &DUPLICATE_OPCODE || rule == &DUPLICATE_VALUE
}
