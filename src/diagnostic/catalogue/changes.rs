rules! {
    "Changes (`diff` and `lock --check`)";

    ENTRY_REMOVED = "entry-removed", change(Binary), Instructions,
    "An instruction or enumerant is gone, so modules that use it no longer decode.",
    bad r#"{ "opname" : "OpB", "opcode" : 2 }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1 }, { "opname" : "OpB", "opcode" : 2 }"#;

    ENTRY_RENUMBERED = "entry-renumbered", change(Binary), Instructions,
    "A name now stands for another number. `diff --uses` also reports under this rule a constant that your project defines, if the new headers take its name or its number.",
    bad r#"{ "opname" : "OpA", "opcode" : 2 }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1 }"#;

    OPERANDS_CHANGED = "operands-changed", change(Binary), Instructions,
    "The operands or parameters changed so that an old module no longer decodes. A new optional parameter counts too if another operand can follow it, since it would take that operand's word.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "operands" : [ { "kind" : "IdRef" } ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1 }"#;

    AVAILABILITY_NARROWED = "availability-narrowed", change(Binary), Instructions,
    "Some module that could use the entry no longer can. A version, capability or extension that enabled the entry no longer does, or a capability implies fewer others.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "capabilities" : [ "Shader" ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1 }"#;

    KIND_REMOVED = "kind-removed", change(Binary), Kinds,
    "An operand kind is gone, with all its enumerants.",
    bad "",
    good r#"{ "category" : "Id", "kind" : "IdTile" }"#;

    KIND_CHANGED = "kind-changed", change(Binary), Kinds,
    "An operand kind has another category, or a composite kind has other bases.",
    bad r#"{ "category" : "Literal", "kind" : "Tile" }"#,
    good r#"{ "category" : "Id", "kind" : "Tile" }"#;

    SET_REMOVED = "set-removed", change(Binary), SET_FILE,
    "A grammar is gone, with its header.",
    bad "",
    good r#"{ "instructions" : [] }"#;

    IMPORT_CHANGED = "import-changed", change(Binary), MANIFEST_FILE,
    "An import string is no longer known, so modules that use it no longer find their set. This also happens if the string ends in the set's version, the version rises, and the set is not a rolling set.",
    bad r#"{ "format" : 1, "sets" : { "example" : { "import" : "Example.v2" } } }"#,
    good r#"{ "format" : 1 }"#;

    ROLLING_ADDITION = "rolling-addition", change(Binary), RollingSet,
    "A rolling set gained an entry, a kind or an operand without a new version. A tool that supports that version may now meet something that it does not know.",
    bad r#"{ "version" : 1, "instructions" : [ { "opname" : "A", "opcode" : 1 }, { "opname" : "B", "opcode" : 2 } ] }"#,
    good r#"{ "version" : 1, "instructions" : [ { "opname" : "A", "opcode" : 1 } ] }"#;

    BLOCK_CHANGED = "block-changed", change(Binary), Reservations,
    "Numbers that a vendor had reserved are now free, or belong to another vendor. The first vendor may already use them in modules that it has not published.",
    bad r#"<ids type="opcode" start="0" end="4095" vendor="Acme"/>"#,
    good r#"<ids type="opcode" start="0" end="4095" vendor="Khronos"/>"#;

    ENTRY_RENAMED = "entry-renamed", change(Source), Instructions,
    "An entry has a new name, and the old one is not kept as an alias.",
    bad r#"{ "opname" : "OpA", "opcode" : 1 }"#,
    good r#"{ "opname" : "OpAEXT", "opcode" : 1 }"#;

    ALIAS_DROPPED = "alias-dropped", change(Source), Instructions,
    "An alias is gone.",
    bad r#"{ "opname" : "OpA", "opcode" : 1 }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "aliases" : [ "OpAEXT" ] }"#;

    KIND_RENAMED = "kind-renamed", change(Source), Kinds,
    "A kind has a new name, and so has each of its enumerators in C.",
    bad r#"{ "category" : "ValueEnum", "kind" : "Tiling", "enumerants" : [ { "enumerant" : "Linear", "value" : 0 } ] }"#,
    good r#"{ "category" : "ValueEnum", "kind" : "Mode", "enumerants" : [ { "enumerant" : "Linear", "value" : 0 } ] }"#;

    HEADER_CHANGED = "header-changed", change(Source), MANIFEST_FILE,
    "A set's header has another file name or prefix.",
    bad r#"{ "format" : 1, "sets" : { "example" : { "prefix" : "Ex" } } }"#,
    good r#"{ "format" : 1 }"#;

    NAME_LOST = "name-lost", change(Source), SET_FILE,
    "The outputs lose a name or a Bazel label, although the entry or set that it stood for is still there. This happens when a set's `style`, `namespace` or `names` change in the manifest. `needs` also uses this rule, for each name that a tag lacks.",
    bad r#"{ "version" : 2, "instructions" : [] }"#,
    good r#"{ "revision" : 1, "version" : 1, "instructions" : [] }"#;

    IDENTITY_CHANGED = "identity-changed", change(Source), MANIFEST_FILE,
    "A change under `generate` in the manifest moves the outputs, drops some of them or renames the crate. A change to core's magic number is reported under this rule too.",
    bad r#"{ "generate" : { "crate_name" : "ours" } }"#,
    good r#"{ "format" : 1 }"#;

    VERSION_LOWERED = "version-lowered", change(Source), SET_FILE,
    "A grammar has a lower version or revision, so builds that ask for the old one fail.",
    bad r#"{ "revision" : 1, "instructions" : [] }"#,
    good r#"{ "revision" : 2, "instructions" : [] }"#;

    PRIMARY_NAME_CHANGED = "primary-name-changed", change(Text), Instructions,
    "An entry has a new name and keeps the old one as an alias. Disassembly changes, but C and C++ still compile. In Rust the old name becomes an associated constant: `use` cannot import it, and a pattern that matches a reference cannot name it.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "aliases" : [ "OpAEXT" ] }"#,
    good r#"{ "opname" : "OpAEXT", "opcode" : 1 }"#;

    PRINTED_NAME_CHANGED = "printed-name-changed", change(Text), Instructions,
    "The headers' `ToString` functions return another name for an entry. They return its alphabetically first name, and a new alias now comes first. An alias that an overlay adds never counts.",
    bad r#"{ "opname" : "OpB", "opcode" : 1, "aliases" : [ "OpA" ] }"#,
    good r#"{ "opname" : "OpB", "opcode" : 1 }"#;

    GENERATOR_CHANGED = "generator-changed", change(Text), Reservations,
    "A generator id has another vendor or tool name, or is no longer reserved. Disassemblers print these names.",
    bad r#"<ids type="vendor"><id value="0" vendor="B"/></ids>"#,
    good r#"<ids type="vendor"><id value="0" vendor="A"/></ids>"#;

    KIND_ADDED = "kind-added", change(Schema), Kinds,
    "A new operand kind, which tools that list the kinds by hand must learn.",
    bad r#"{ "category" : "Id", "kind" : "IdTile" }"#,
    good "";

    SET_ADDED = "set-added", change(Schema), SET_FILE,
    "A new grammar file, or a new name for one.",
    bad r#"{ "instructions" : [] }"#,
    good "";

    KEY_ADDED = "key-added", change(Schema), Instructions,
    "A grammar uses a JSON key that no grammar used before. It is either a key that the format does not have, or the first use of `aliases`, `class`, `lastVersion` or `provisional`. Tools that read the JSON may reject the key, or miss what it says.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "deprecated" : true }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1 }"#;

    DETAIL_CHANGED = "detail-changed", change(Schema), Instructions,
    "An entry changed in a way that affects no encoding and no identifier. That is an operand's name, an instruction's class, the `provisional` flag, or whether a version of 1.0 is written out.",
    bad r#"{ "opname" : "OpA", "opcode" : 1 }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "provisional" : true }"#;

    FACT_CHANGED = "fact-changed", change(Schema), MANIFEST_FILE,
    "A fact in the manifest, the list of classes or the division of spir-v.xml into blocks changed. If the outputs lose a name as a result, `name-lost` reports that separately.",
    bad r#"{ "core" : { "spaces" : { "Bits" : "Flags" } } }"#,
    good r#"{ "format" : 1 }"#;

    ENTRY_ADDED = "entry-added", change(Addition), Instructions,
    "A new instruction or enumerant.",
    bad r#"{ "opname" : "OpA", "opcode" : 0 }"#,
    good "";

    ALIAS_ADDED = "alias-added", change(Addition), Instructions,
    "A new alias.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "aliases" : [ "OpAEXT" ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1 }"#;

    OPERANDS_EXTENDED = "operands-extended", change(Addition), Instructions,
    "An entry gains optional operands at its end, so every old module still decodes. Its function in the Rust feature `encode` takes more arguments, so calls of that function stop compiling.",
    bad r#"{ "opname" : "OpA", "opcode" : 1, "operands" : [ { "kind" : "IdRef", "quantifier" : "?" } ] }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1 }"#;

    AVAILABILITY_WIDENED = "availability-widened", change(Addition), Instructions,
    "The versions, capabilities or extensions that enable an entry changed, and every module that could use the entry still can.",
    bad r#"{ "opname" : "OpA", "opcode" : 1 }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1, "capabilities" : [ "Shader" ] }"#;

    RESERVATION_ADDED = "reservation-added", change(Addition), Reservations,
    "A new block or generator id.",
    bad r#"<ids type="vendor"><id value="0" vendor="A"/></ids>"#,
    good r#""#;

    VERSION_CHANGED = "version-changed", change(Addition), SET_FILE,
    "A grammar has a higher version or revision, or the manifest has another `release`.",
    bad r#"{ "revision" : 2, "instructions" : [] }"#,
    good r#"{ "revision" : 1, "instructions" : [] }"#;

    NUMBERS_SKIPPED = "numbers-skipped", ADVICE, Instructions,
    "A new entry leaves unused numbers between itself and the last used number of its vendor's block. This is always a note.",
    bad r#"{ "opname" : "OpA", "opcode" : 0 }, { "opname" : "OpB", "opcode" : 5 }"#,
    good r#"{ "opname" : "OpA", "opcode" : 0 }"#;
}
