rules! {
    "Conventions for new entries (`diff`)";

    TYPE_CLASS = "type-class", CONVENTION, Instructions,
    "An instruction's class does not fit its name. Tools recognise a type declaration by its class, so the built-in facts say which classes a name such as `OpType…` may have.",
    bad r#"{ "opname" : "OpTypeTile", "opcode" : 8, "class" : "Memory" }"#,
    good r#"{ "opname" : "OpTypeTile", "opcode" : 8, "class" : "Type-Declaration" }"#;

    VERSION_WITHOUT_CAPABILITY = "version-without-capability", CONVENTION, Instructions,
    "An entry is in a version of core SPIR-V, though every capability that enables it has the version `None`.",
    bad r#"{ "opname" : "OpWarp", "opcode" : 8, "capabilities" : [ "WarpEXT" ], "version" : "1.0" }"#,
    good r#"{ "opname" : "OpWarpEXT", "opcode" : 8, "capabilities" : [ "WarpEXT" ], "version" : "None" }"#;

    UNGUARDED_ENUMERANT = "unguarded-enumerant", CONVENTION, Kinds,
    "An enumerant of version `None` lists no capability and no extension, so validators accept it anywhere. That is allowed in a kind that an extension brings, where the values count from zero.",
    bad r#"{ "category" : "ValueEnum", "kind" : "Shape", "enumerants" : [
  { "enumerant" : "CubeEXT", "value" : 5000, "version" : "None" } ] }"#,
    good r#"{ "category" : "ValueEnum", "kind" : "Shape", "enumerants" : [
  { "enumerant" : "CubeEXT", "value" : 5000, "version" : "None", "capabilities" : [ "WarpEXT" ] } ] }"#;

    MISSING_SUFFIX = "missing-suffix", CONVENTION, Instructions,
    "An entry of version `None` comes from an extension, so its name should end in that extension's vendor tag, such as `EXT`.",
    bad r#"{ "opname" : "OpWarp", "opcode" : 8, "capabilities" : [ "WarpEXT" ], "version" : "None" }"#,
    good r#"{ "opname" : "OpWarpEXT", "opcode" : 8, "capabilities" : [ "WarpEXT" ], "version" : "None" }"#;

    SUFFIX_IN_CORE = "suffix-in-core", CONVENTION, Instructions,
    "An entry whose name has a vendor's suffix is in a version of core SPIR-V. An extension's entry has the version `None`, and loses its suffix when it is promoted to core.",
    bad r#"{ "opname" : "OpWarpEXT", "opcode" : 8, "version" : "1.6" }"#,
    good r#"{ "opname" : "OpWarp", "opcode" : 8, "version" : "1.6" }"#;

    SUFFIX_MISMATCH = "suffix-mismatch", CONVENTION, OverlayKinds,
    "An entry's suffix is not the vendor tag of its extension. Its extension is one that it lists, or one that a new capability which enables it lists.",
    bad r#"{ "kind" : "Capability", "enumerants" : [
  { "enumerant" : "TileEXT", "value" : 10, "extensions" : [ "SPV_KHR_tile" ], "version" : "None" } ] }"#,
    good r#"{ "kind" : "Capability", "enumerants" : [
  { "enumerant" : "TileKHR", "value" : 10, "extensions" : [ "SPV_KHR_tile" ], "version" : "None" } ] }"#;

    EXTENSION_WITHOUT_CAPABILITY = "extension-without-capability", CONVENTION, Instructions,
    "An entry lists an extension and no capability. Give it a capability, and list the extension on that capability alone.",
    bad r#"{ "opname" : "OpWarpEXT", "opcode" : 8, "extensions" : [ "SPV_EXT_warp" ], "version" : "None" }"#,
    good r#"{ "opname" : "OpWarpEXT", "opcode" : 8, "capabilities" : [ "WarpEXT" ], "version" : "None" }"#;

    EXTENSION_BESIDE_CAPABILITY = "extension-beside-capability", CONVENTION, Instructions,
    "An entry lists both a capability and an extension, which Khronos' generator rejects. List the extension on the capability alone.",
    bad r#"{ "opname" : "OpWarpEXT", "opcode" : 8, "capabilities" : [ "WarpEXT" ], "extensions" : [ "SPV_EXT_warp" ], "version" : "None" }"#,
    good r#"{ "opname" : "OpWarpEXT", "opcode" : 8, "capabilities" : [ "WarpEXT" ], "version" : "None" }"#;

    FOREIGN_BLOCK = "foreign-block", CONVENTION, Instructions,
    "An entry with a vendor's suffix has a number outside that vendor's blocks. The built-in facts say which vendor owns each suffix.",
    bad r#"{ "opname" : "OpWarpNV", "opcode" : 8, "capabilities" : [ "WarpEXT" ], "version" : "None" }"#,
    good r#"{ "opname" : "OpWarpEXT", "opcode" : 8, "capabilities" : [ "WarpEXT" ], "version" : "None" }"#;

    BORROWED_CAPABILITY = "borrowed-capability", CONVENTION, Instructions,
    "An extension's entry is not enabled by a capability of that extension, as happens when it is pasted from a neighbour. It lists only capabilities of core, of another vendor, or of an older extension although the change brings a new one.",
    bad r#"{ "opname" : "OpWarpEXT", "opcode" : 8, "capabilities" : [ "Shader" ], "version" : "None" }"#,
    good r#"{ "opname" : "OpWarpEXT", "opcode" : 8, "capabilities" : [ "WarpEXT" ], "version" : "None" }"#;

    UNUSUAL_RESULT = "unusual-result", CONVENTION, Instructions,
    "An instruction has a result or a result type where most of its family have none, or the reverse. The built-in facts name the families, such as `OpType…`.",
    bad r#"{ "opname" : "OpTypeRow", "opcode" : 6, "class" : "Type-Declaration", "operands" : [ { "kind" : "IdResult" } ] },
{ "opname" : "OpTypeColumn", "opcode" : 7, "class" : "Type-Declaration", "operands" : [ { "kind" : "IdResult" } ] },
{ "opname" : "OpTypeTile", "opcode" : 8, "class" : "Type-Declaration" }"#,
    good r#"{ "opname" : "OpTypeRow", "opcode" : 6, "class" : "Type-Declaration", "operands" : [ { "kind" : "IdResult" } ] },
{ "opname" : "OpTypeColumn", "opcode" : 7, "class" : "Type-Declaration", "operands" : [ { "kind" : "IdResult" } ] },
{ "opname" : "OpTypeTile", "opcode" : 8, "class" : "Type-Declaration", "operands" : [ { "kind" : "IdResult" } ] }"#;

    ENUM_FOR_ID = "enum-for-id", CONVENTION, Kinds,
    "An operand has an enum kind such as `Scope`, though the grammar also has `IdScope`. Modules give such a value as the id of a constant, so the operand should have the `Id` kind.",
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
    "A new set's `copyright` lines name no licence, so its header would have none. If the set has no such lines at all, its header would get core's copyright.",
    bad r#"{ "copyright" : [ "(c) 2026 Acme" ], "instructions" : [] }"#,
    good r#"{ "copyright" : [ "SPDX-FileCopyrightText: 2026 Acme", "SPDX-License-Identifier: MIT" ], "instructions" : [] }"#;

    BLOCK_LENGTH = "block-size", CONVENTION, Reservations,
    "The length of a new block of opcodes or enumerants must be a multiple of 64.",
    bad r#"<ids type="opcode" start="0" end="4095" vendor="Khronos"/>
<ids type="opcode" start="4096" end="4195" vendor="Acme"/>
<ids type="opcode" start="4196" end="65535"/>"#,
    good r#"<ids type="opcode" start="0" end="4095" vendor="Khronos"/>
<ids type="opcode" start="4096" end="4223" vendor="Acme"/>
<ids type="opcode" start="4224" end="65535"/>"#;

    BLOCK_PLACE = "block-place", CONVENTION, Reservations,
    "A new block must start at the lowest free number. A block in an overlay may lie anywhere.",
    bad r#"<ids type="opcode" start="0" end="4095" vendor="Khronos"/>
<ids type="opcode" start="4096" end="4159"/>
<ids type="opcode" start="4160" end="4223" vendor="Acme"/>
<ids type="opcode" start="4224" end="65535"/>"#,
    good r#"<ids type="opcode" start="0" end="4095" vendor="Khronos"/>
<ids type="opcode" start="4096" end="4159" vendor="Acme"/>
<ids type="opcode" start="4160" end="65535"/>"#;

    GENERATOR_ORDER = "generator-order", CONVENTION, Reservations,
    "A new generator id must be the lowest free one, and must stand in numerical order in the file.",
    bad r#"<ids type="vendor"><id value="1" vendor="B"/><id value="0" vendor="A"/></ids>"#,
    good r#"<ids type="vendor"><id value="0" vendor="A"/><id value="1" vendor="B"/></ids>"#;

    CONTACT_MISSING = "contact-missing", ADVICE, Reservations,
    "A new block or generator id names nobody to ask about it. Khronos wants a contact in its `comment`. This is always a note.",
    bad r#"<ids type="vendor"><id value="0" vendor="A"/></ids>"#,
    good r#"<ids type="vendor"><id value="0" vendor="A" comment="Contact spirv@example.com"/></ids>"#;

    UNVERSIONED_ADDITION = "unversioned-addition", CONVENTION, SET_FILE,
    "A set gains something but keeps its `version` or `revision`, so tools cannot tell the old grammar from the new one.",
    bad r#"{ "revision" : 1, "instructions" : [ { "opname" : "A", "opcode" : 1 } ] }"#,
    good r#"{ "revision" : 2, "instructions" : [ { "opname" : "A", "opcode" : 1 } ] }"#;
}
