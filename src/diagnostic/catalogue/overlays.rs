rules! {
    "Overlays";

    OVERLAY_PUBLISHED = "overlay-published", WARNING, OverlayInstructions,
    "The registry now has an entry, alias or reservation that an overlay also has. The registry's is used, so you can delete the overlay's.",
    bad r#"{ "opname" : "OpUpstream", "opcode" : 7 }"#,
    good r#"{ "opname" : "OpPrivate", "opcode" : 8 }"#;

    OVERLAY_RENAMED = "overlay-renamed", ERROR, OverlayInstructions,
    "The registry now has an entry with the number and operands of an overlay's entry, but under another name. Only you can tell whether the two mean the same. If they do, keep your name as an alias.",
    bad r#"{ "opname" : "OpPrivate", "opcode" : 7 }"#,
    good r#"{ "opname" : "OpUpstream", "aliases" : [ "OpPrivate" ] }"#;

    OVERLAY_CLASH = "overlay-clash", FATAL, OverlayInstructions,
    "An overlay's entry contradicts the registry, which has the same number with other operands, or the same name with another number.",
    bad r#"{ "opname" : "OpPrivate", "opcode" : 7, "operands" : [ { "kind" : "IdRef" } ] }"#,
    good r#"{ "opname" : "OpPrivate", "opcode" : 8, "operands" : [ { "kind" : "IdRef" } ] }"#;

    OVERLAY_TARGET = "overlay-target", FATAL, OverlayInstructions,
    "An overlay adds aliases to an entry that the registry does not have.",
    bad r#"{ "opname" : "OpUpstrem", "aliases" : [ "OpPrivate" ] }"#,
    good r#"{ "opname" : "OpUpstream", "aliases" : [ "OpPrivate" ] }"#;
}
