rules! {
    "Names";

    INVALID_NAME = "invalid-name", FATAL, Instructions,
    "A name is made of at most 200 ASCII letters, digits and underscores. A core instruction starts with `Op`, a kind with a capital, and only an enumerant with a digit. A core enumerant is no keyword of a target language.",
    bad r#"{ "opname" : "OpImage Read", "opcode" : 1 }"#,
    good r#"{ "opname" : "OpImageRead", "opcode" : 1 }"#;

    NAME_COLLISION = "name-collision", FATAL, Kinds,
    "Two names become one in some output, after prefixes and case conversion, or a name meets one that the outputs make up, such as `Max`, or one that a language has taken, such as a keyword or `linux`.",
    bad r#"{ "category" : "BitEnum", "kind" : "Flags", "enumerants" : [
  { "enumerant" : "NoWrap", "value" : "0x1" },
  { "enumerant" : "No_Wrap", "value" : "0x2" } ] }"#,
    good r#"{ "category" : "BitEnum", "kind" : "Flags", "enumerants" : [
  { "enumerant" : "NoWrap", "value" : "0x1" },
  { "enumerant" : "NoClamp", "value" : "0x2" } ] }"#;
}
