rules! {
    "Order";

    ORDER = "order", ERROR, Instructions,
    "Instructions and enumerants stand in numerical order. Either neighbour may be the misplaced one, so both are named. `--fix` sorts them.",
    bad r#"{ "opname" : "OpB", "opcode" : 2 },
{ "opname" : "OpA", "opcode" : 1 }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1 },
{ "opname" : "OpB", "opcode" : 2 }"#;
}
