rules! {
    "Names";

    INVALID_NAME = "invalid-name", FATAL, Instructions,
    "A name must be at most 200 ASCII letters, digits and underscores. A core instruction must start with `Op`, and a kind with a capital letter. Only an enumerant may start with a digit. A core enumerant must not be a keyword of a target language.",
    bad r#"{ "opname" : "OpImage Read", "opcode" : 1 }"#,
    good r#"{ "opname" : "OpImageRead", "opcode" : 1 }"#;

    NAME_COLLISION = "name-collision", FATAL, Kinds,
    "A name cannot be declared in some output. After prefixes and case conversion, it is the same as another entry's name, as a name that spvreg makes up such as `Max`, or as a word that the language has taken, such as a keyword or `linux`.",
    bad r#"{ "category" : "BitEnum", "kind" : "Flags", "enumerants" : [
  { "enumerant" : "NoWrap", "value" : "0x1" },
  { "enumerant" : "No_Wrap", "value" : "0x2" } ] }"#,
    good r#"{ "category" : "BitEnum", "kind" : "Flags", "enumerants" : [
  { "enumerant" : "NoWrap", "value" : "0x1" },
  { "enumerant" : "NoClamp", "value" : "0x2" } ] }"#;
}
