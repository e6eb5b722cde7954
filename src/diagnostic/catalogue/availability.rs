rules! {
    "Availability";

    MALFORMED_VERSION = "malformed-version", ERROR, Instructions,
    "A version is written major.minor, and is 1.0 or later. An entry that is in no version of SPIR-V has the `version` `None`.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "version" : "v1.3" }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "version" : "1.3" }"#;

    FUTURE_VERSION = "future-version", ERROR, Instructions,
    "An entry names a SPIR-V version later than the core grammar's own.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "version" : "1.7" }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "version" : "1.6" }"#;

    VERSION_ORDER = "version-order", ERROR, Instructions,
    "`lastVersion` is before `version`, so no module could use the entry.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "version" : "1.4", "lastVersion" : "1.3" }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "version" : "1.3", "lastVersion" : "1.3" }"#;

    NEVER_ENABLED = "never-enabled", ERROR, Instructions,
    "No module can use the entry. An instruction of version `None` must list a capability or an extension, and a capability of version `None` must list an extension. Other enumerants need neither.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "version" : "None" }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "version" : "None", "capabilities" : [ "Shader" ] }"#;

    MALFORMED_EXTENSION = "malformed-extension", FATAL, Instructions,
    "An extension is named `SPV_<VENDOR>_<name>`, in letters, digits and underscores.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "extensions" : [ "KHR_example" ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "extensions" : [ "SPV_KHR_example" ] }"#;

    MISSPELT_EXTENSION = "misspelt-extension", WARNING, Instructions,
    "An extension's name looks like a typo: it is used only once, and differs by one letter from a name that is used more often. No file declares the extensions, so a typo would make a new one.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "extensions" : [ "SPV_KHR_example" ] },
{ "opname" : "OpB", "opcode" : 2, "extensions" : [ "SPV_KHR_example" ] },
{ "opname" : "OpC", "opcode" : 3, "extensions" : [ "SPV_KHR_exampel" ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "extensions" : [ "SPV_KHR_example" ] },
{ "opname" : "OpB", "opcode" : 2, "extensions" : [ "SPV_KHR_example" ] },
{ "opname" : "OpC", "opcode" : 3, "extensions" : [ "SPV_KHR_example2" ] }"#;
}
