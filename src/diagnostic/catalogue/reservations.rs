rules! {
    "spir-v.xml";

    XML_SHAPE = "xml-shape", FATAL, Reservations,
    "An element or attribute of spir-v.xml is unknown, missing or malformed, or a `type` is misspelt. A number must not have a leading zero, since C would read it as octal.",
    bad r#"<ids type="opcode" start="0" end="4095" vendr="Khronos"/>"#,
    good r#"<ids type="opcode" start="0" end="4095" vendor="Khronos"/>"#;

    RESERVATION_RANGE = "reservation-range", ERROR, Reservations,
    "A block ends before it starts, or goes past the end of its number space.",
    bad r#"<ids type="opcode" start="4095" end="0" vendor="Khronos"/>"#,
    good r#"<ids type="opcode" start="0" end="4095" vendor="Khronos"/>"#;

    RESERVATION_OVERLAP = "reservation-overlap", ERROR, Reservations,
    "Two blocks of one space share a number. `end` is inclusive.",
    bad r#"<ids type="opcode" start="0" end="4096" vendor="Khronos"/>
<ids type="opcode" start="4096" end="65535"/>"#,
    good r#"<ids type="opcode" start="0" end="4095" vendor="Khronos"/>
<ids type="opcode" start="4096" end="65535"/>"#;

    RESERVATION_HOLE = "reservation-hole", ERROR, Reservations,
    "Some numbers below a block are in no block at all. To leave numbers free, put them in a block without a vendor.",
    bad r#"<ids type="opcode" start="0" end="4095" vendor="Khronos"/>
<ids type="opcode" start="4160" end="65535"/>"#,
    good r#"<ids type="opcode" start="0" end="4095" vendor="Khronos"/>
<ids type="opcode" start="4096" end="65535"/>"#;

    RESERVATION_ALIGNMENT = "reservation-alignment", WARNING, Reservations,
    "A block of opcodes or enumerants does not end just before a multiple of 64. They are reserved 64 at a time.",
    bad r#"<ids type="opcode" start="0" end="4099" vendor="Khronos"/>
<ids type="opcode" start="4100" end="65535"/>"#,
    good r#"<ids type="opcode" start="0" end="4095" vendor="Khronos"/>
<ids type="opcode" start="4096" end="65535"/>"#;

    DUPLICATE_GENERATOR = "duplicate-generator", ERROR, Reservations,
    "Two tools have one generator id.",
    bad r#"<ids type="vendor" start="0" end="0xFFFF"><id value="0" vendor="A"/><id value="0" vendor="B"/></ids>"#,
    good r#"<ids type="vendor" start="0" end="0xFFFF"><id value="0" vendor="A"/><id value="1" vendor="B"/></ids>"#;
}
