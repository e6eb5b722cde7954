rules! {
    "Conventions for new entries (`diff`)";

    TYPE_CLASS = "type-class", CONVENTION, Instructions,
    "Tools tell a type declaration by its class. The built-in facts say which classes a name such as `OpType…` may have.",
    bad r#"{ "opname" : "OpTypeTile", "opcode" : 8, "class" : "Memory" }"#,
    good r#"{ "opname" : "OpTypeTile", "opcode" : 8, "class" : "Type-Declaration" }"#;

    VERSION_WITHOUT_CAPABILITY = "version-without-capability", CONVENTION, Instructions,
    "An entry has a core version, though none of the capabilities that enable it has one.",
    bad r#"{ "opname" : "OpWarp", "opcode" : 8, "capabilities" : [ "WarpEXT" ], "version" : "1.0" }"#,
    good r#"{ "opname" : "OpWarpEXT", "opcode" : 8, "capabilities" : [ "WarpEXT" ], "version" : "None" }"#;

    UNGUARDED_ENUMERANT = "unguarded-enumerant", CONVENTION, Kinds,
    "Nothing enables an enumerant of version `None`, so validators accept it anywhere. A kind that only an extension's instructions use may count from zero with no guard.",
    bad r#"{ "category" : "ValueEnum", "kind" : "Shape", "enumerants" : [
  { "enumerant" : "CubeEXT", "value" : 5000, "version" : "None" } ] }"#,
    good r#"{ "category" : "ValueEnum", "kind" : "Shape", "enumerants" : [
  { "enumerant" : "CubeEXT", "value" : 5000, "version" : "None", "capabilities" : [ "WarpEXT" ] } ] }"#;

    MISSING_SUFFIX = "missing-suffix", CONVENTION, Instructions,
    "An entry of version `None` comes from an extension, and so ends in that extension's tag.",
    bad r#"{ "opname" : "OpWarp", "opcode" : 8, "capabilities" : [ "WarpEXT" ], "version" : "None" }"#,
    good r#"{ "opname" : "OpWarpEXT", "opcode" : 8, "capabilities" : [ "WarpEXT" ], "version" : "None" }"#;

    SUFFIX_IN_CORE = "suffix-in-core", CONVENTION, Instructions,
    "An entry with a suffix has a core version. An extension's entry has the version `None`; promotion drops the suffix.",
    bad r#"{ "opname" : "OpWarpEXT", "opcode" : 8, "version" : "1.6" }"#,
    good r#"{ "opname" : "OpWarp", "opcode" : 8, "version" : "1.6" }"#;

    SUFFIX_MISMATCH = "suffix-mismatch", CONVENTION, OverlayKinds,
    "An entry's suffix is not the tag of its extension, or of the extension of a new capability that enables it.",
    bad r#"{ "kind" : "Capability", "enumerants" : [
  { "enumerant" : "TileEXT", "value" : 10, "extensions" : [ "SPV_KHR_tile" ], "version" : "None" } ] }"#,
    good r#"{ "kind" : "Capability", "enumerants" : [
  { "enumerant" : "TileKHR", "value" : 10, "extensions" : [ "SPV_KHR_tile" ], "version" : "None" } ] }"#;

    EXTENSION_WITHOUT_CAPABILITY = "extension-without-capability", CONVENTION, Instructions,
    "An entry names an extension and no capability. Guard it with a capability, and name the extension on that alone.",
    bad r#"{ "opname" : "OpWarpEXT", "opcode" : 8, "extensions" : [ "SPV_EXT_warp" ], "version" : "None" }"#,
    good r#"{ "opname" : "OpWarpEXT", "opcode" : 8, "capabilities" : [ "WarpEXT" ], "version" : "None" }"#;

    EXTENSION_BESIDE_CAPABILITY = "extension-beside-capability", CONVENTION, Instructions,
    "An entry names both a capability and an extension. Khronos' generator rejects that: the capability names the extension.",
    bad r#"{ "opname" : "OpWarpEXT", "opcode" : 8, "capabilities" : [ "WarpEXT" ], "extensions" : [ "SPV_EXT_warp" ], "version" : "None" }"#,
    good r#"{ "opname" : "OpWarpEXT", "opcode" : 8, "capabilities" : [ "WarpEXT" ], "version" : "None" }"#;

    FOREIGN_BLOCK = "foreign-block", CONVENTION, Instructions,
    "An entry with a vendor's suffix lies outside that vendor's blocks. The built-in facts say whose each suffix is.",
    bad r#"{ "opname" : "OpWarpNV", "opcode" : 8, "capabilities" : [ "WarpEXT" ], "version" : "None" }"#,
    good r#"{ "opname" : "OpWarpEXT", "opcode" : 8, "capabilities" : [ "WarpEXT" ], "version" : "None" }"#;

    BORROWED_CAPABILITY = "borrowed-capability", CONVENTION, Instructions,
        "An entry of version `None` lists only capabilities of core, of another vendor, or of an older extension while the change brings its own. So its extension does not enable it.",
        bad r#"{ "opname" : "OpWarpEXT", "opcode" : 8, "capabilities" : [ "Shader" ], "version" : "None" }"#,
        good r#"{ "opname" : "OpWarpEXT", "opcode" : 8, "capabilities" : [ "WarpEXT" ], "version" : "None" }"#;

    UNUSUAL_RESULT = "unusual-result", CONVENTION, Instructions,
        "An instruction of a family that the built-in facts name, such as `OpType…`, differs from most of that family in having a result or a result type.",
        bad r#"{ "opname" : "OpTypeRow", "opcode" : 6, "class" : "Type-Declaration", "operands" : [ { "kind" : "IdResult" } ] },
{ "opname" : "OpTypeColumn", "opcode" : 7, "class" : "Type-Declaration", "operands" : [ { "kind" : "IdResult" } ] },
{ "opname" : "OpTypeTile", "opcode" : 8, "class" : "Type-Declaration" }"#,
        good r#"{ "opname" : "OpTypeRow", "opcode" : 6, "class" : "Type-Declaration", "operands" : [ { "kind" : "IdResult" } ] },
{ "opname" : "OpTypeColumn", "opcode" : 7, "class" : "Type-Declaration", "operands" : [ { "kind" : "IdResult" } ] },
{ "opname" : "OpTypeTile", "opcode" : 8, "class" : "Type-Declaration", "operands" : [ { "kind" : "IdResult" } ] }"#;

    ENUM_FOR_ID = "enum-for-id", CONVENTION, Kinds,
        "An operand has a kind such as `Scope`, though the grammar has `IdScope`. Modules give such a value by the id of a constant.",
        bad r#"{ "category" : "Id", "kind" : "IdMode" },
{ "category" : "ValueEnum", "kind" : "Mode", "enumerants" : [
  { "enumerant" : "Outer", "value" : 1, "parameters" : [ { "kind" : "Mode" } ] } ] }"#,
        good r#"{ "category" : "Id", "kind" : "IdMode" },
{ "category" : "ValueEnum", "kind" : "Mode", "enumerants" : [
  { "enumerant" : "Outer", "value" : 1, "parameters" : [ { "kind" : "IdMode" } ] } ] }"#;

    CAPABILITY_PARAMETER = "capability-parameter", CONVENTION, OverlayKinds,
        "A capability has a parameter. Tools read `OpCapability` as two words.",
        bad r#"{ "kind" : "Capability", "enumerants" : [
  { "enumerant" : "Tile", "value" : 10, "parameters" : [ { "kind" : "IdRef" } ] } ] }"#,
        good r#"{ "kind" : "Capability", "enumerants" : [ { "enumerant" : "Tile", "value" : 10 } ] }"#;

    MISSING_LICENSE = "missing-license", CONVENTION, File("unified1/extinst.new.grammar.json"),
        "A new set's notice names no licence, so its header has none. With no notice at all, the header would get core's copyright.",
        bad r#"{ "copyright" : [ "(c) 2026 Acme" ], "instructions" : [] }"#,
        good r#"{ "copyright" : [ "SPDX-FileCopyrightText: 2026 Acme", "SPDX-License-Identifier: MIT" ], "instructions" : [] }"#;

    BLOCK_LENGTH = "block-size", CONVENTION, Reservations,
    "A new block of opcodes or enumerants is a multiple of 64 long.",
    bad r#"<ids type="opcode" start="0" end="4095" vendor="Khronos"/>
<ids type="opcode" start="4096" end="4195" vendor="Acme"/>
<ids type="opcode" start="4196" end="65535"/>"#,
    good r#"<ids type="opcode" start="0" end="4095" vendor="Khronos"/>
<ids type="opcode" start="4096" end="4223" vendor="Acme"/>
<ids type="opcode" start="4224" end="65535"/>"#;

    BLOCK_PLACE = "block-place", CONVENTION, Reservations,
    "A new block starts at the lowest free point. An overlay's may lie anywhere.",
    bad r#"<ids type="opcode" start="0" end="4095" vendor="Khronos"/>
<ids type="opcode" start="4096" end="4159"/>
<ids type="opcode" start="4160" end="4223" vendor="Acme"/>
<ids type="opcode" start="4224" end="65535"/>"#,
    good r#"<ids type="opcode" start="0" end="4095" vendor="Khronos"/>
<ids type="opcode" start="4096" end="4159" vendor="Acme"/>
<ids type="opcode" start="4160" end="65535"/>"#;

    GENERATOR_ORDER = "generator-order", CONVENTION, Reservations,
    "A new generator id is the lowest free one, and stands in numerical order.",
    bad r#"<ids type="vendor"><id value="1" vendor="B"/><id value="0" vendor="A"/></ids>"#,
    good r#"<ids type="vendor"><id value="0" vendor="A"/><id value="1" vendor="B"/></ids>"#;

    CONTACT_MISSING = "contact-missing", ADVICE, Reservations,
    "A new block or generator id says nobody whom to ask about it. Khronos wants a contact in its `comment`. This is always a note.",
    bad r#"<ids type="vendor"><id value="0" vendor="A"/></ids>"#,
    good r#"<ids type="vendor"><id value="0" vendor="A" comment="Contact spirv@example.com"/></ids>"#;

    UNVERSIONED_ADDITION = "unversioned-addition", CONVENTION, SET_FILE,
    "A set that states a version or revision gains something, and keeps its number. Readers cannot tell the two apart.",
    bad r#"{ "revision" : 1, "instructions" : [ { "opname" : "A", "opcode" : 1 } ] }"#,
    good r#"{ "revision" : 2, "instructions" : [ { "opname" : "A", "opcode" : 1 } ] }"#;
}
