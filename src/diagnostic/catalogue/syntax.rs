rules! {
    "Syntax";

    ENCODING = "encoding", FATAL, SET_FILE,
    "Files are UTF-8, with or without a byte order mark. UTF-16 and legacy code pages are refused.",
    bad "{\0 \0\"\0i\0n\0s\0",
    good r#"{ "instructions" : [] }"#;

    JSON_SYNTAX = "json-syntax", FATAL, SET_FILE,
    "A grammar is plain JSON. Other tools read it too, so comments and trailing commas are errors.",
    bad r#"{ "instructions" : [], }"#,
    good r#"{ "instructions" : [] }"#;

    XML_SYNTAX = "xml-syntax", FATAL, Reservations,
    "spir-v.xml must be well-formed XML.",
    bad r#"<ids type="opcode" start="0" end="4095" vendor="R&D"/>"#,
    good r#"<ids type="opcode" start="0" end="4095" vendor="R&amp;D"/>"#;

    MERGE_CONFLICT = "merge-conflict", FATAL, SET_FILE,
    "A merge was committed with its conflict markers.",
    bad "{\n<<<<<<< ours\n\"revision\" : 2,\n=======\n\"revision\" : 3,\n>>>>>>> theirs\n\"instructions\" : [] }",
    good r#"{ "revision" : 3, "instructions" : [] }"#;

    INPUT_LIMIT = "input-limit", FATAL, SET_FILE,
    "The input is past one of spvreg's limits, such as a file's size or its depth of nesting. Each limit is far above what a real registry needs.",
    bad "[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[",
    good r#"{ "instructions" : [] }"#;

    MISNAMED_FILE = "misnamed-file", WARNING, File("unified1/extinst.example.json"),
    "A set's grammar is read only under the name `extinst.<set>.grammar.json`.",
    bad r#"{ "instructions" : [] }"#,
    good "";
}

#[cfg(feature = "cli")]
pub fn loses_file(rule: &Rule) -> bool {
    FAMILY.rules.contains(&rule) || rule == &super::INVALID_MANIFEST
}
