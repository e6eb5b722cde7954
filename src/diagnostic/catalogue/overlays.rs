rules! {
    "Overlays";

    OVERLAY_PUBLISHED = "overlay-published", WARNING, OverlayInstructions,
    "Upstream now has an overlay's entry, alias or reservation, so the overlay's copy can go. Upstream's is used.",
    bad r#"{ "opname" : "OpUpstream", "opcode" : 7 }"#,
    good r#"{ "opname" : "OpPrivate", "opcode" : 8 }"#;

    OVERLAY_RENAMED = "overlay-renamed", ERROR, OverlayInstructions,
    "Upstream now has an overlay's number and operands under another name. Only you can tell whether it means the same; if so, keep your name as an alias.",
    bad r#"{ "opname" : "OpPrivate", "opcode" : 7 }"#,
    good r#"{ "opname" : "OpUpstream", "aliases" : [ "OpPrivate" ] }"#;

    OVERLAY_CLASH = "overlay-clash", FATAL, OverlayInstructions,
    "Upstream uses an overlay's number with other operands, or its name for another number.",
    bad r#"{ "opname" : "OpPrivate", "opcode" : 7, "operands" : [ { "kind" : "IdRef" } ] }"#,
    good r#"{ "opname" : "OpPrivate", "opcode" : 8, "operands" : [ { "kind" : "IdRef" } ] }"#;

    OVERLAY_TARGET = "overlay-target", FATAL, OverlayInstructions,
    "An overlay adds aliases to an entry that the registry does not have.",
    bad r#"{ "opname" : "OpUpstrem", "aliases" : [ "OpPrivate" ] }"#,
    good r#"{ "opname" : "OpUpstream", "aliases" : [ "OpPrivate" ] }"#;
}
