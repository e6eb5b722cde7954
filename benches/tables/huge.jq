# A core grammar with $count instructions that are all alike, which is the worst case for gcc.
{
  magic_number: "0x07230203", major_version: 1, minor_version: 0, revision: 1,
  instructions: [range($count) | {
    opname: "OpThing\(.)", opcode: (2 * .), version: "1.0", capabilities: ["Things"],
    operands: [{kind: "IdResultType"}, {kind: "IdResult"}, {kind: "IdRef", name: "Value"}]
  }],
  operand_kinds: [
    {category: "Id", kind: ("IdResultType", "IdResult", "IdRef")},
    {category: "ValueEnum", kind: "Capability", enumerants: [{enumerant: "Things", value: 0, version: "1.0"}]}
  ]
}
