rules! {
    "Order";

    ORDER = "order", ERROR, Instructions,
    "Instructions and enumerants must be in numerical order. The finding names two neighbours, since either may be the misplaced one. `--fix` sorts the list.",
    bad r#"{ "opname" : "OpB", "opcode" : 2 },
{ "opname" : "OpA", "opcode" : 1 }"#,
    good r#"{ "opname" : "OpA", "opcode" : 1 },
{ "opname" : "OpB", "opcode" : 2 }"#;
}
