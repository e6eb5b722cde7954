# One side of a case of benches/growth: its core grammar, and any manifest, overlay or specification.
def each(item): [range($size) | item];
def pick(old; new): if $side == "old" then old else new end;
def core: { magic_number: "0x07230203", major_version: 1, minor_version: 6, revision: 1, instructions: [], operand_kinds: [] } + .;
def values(name; enumerants): { category: "ValueEnum", kind: name, enumerants: enumerants };
def instruction_tables: each("|===\n2+| *OpN\(.)xACME* +\nProse. | Capability: *Shader*\n| 3 | \(.) | <id> A | <id> B\n|===\n") | join("\n");
def plain_kinds: [{ category: "Id", kind: "IdRef" }, values("Capability"; [{ enumerant: "Shader", value: 0 }])];

if $case == "waivers" then
  { core: { instructions: each({ opname: "OpN\(.)", opcode: ., version: "None" }) } | core,
    manifest: { waivers: each({ rule: "never-enabled", entry: "OpN\(.)", reason: "a benchmark" }) } }
elif $case == "overlay-kinds" then
  { core: { operand_kinds: each(values("Own\(.)x"; [])) } | core,
    overlay: { operand_kinds: each(values("Private\(.)x"; [{ enumerant: "A", value: 0 }])) } }
elif $case == "replaced-kinds" then
  { core: { operand_kinds: each({ category: "Id", kind: pick("Before\(.)"; "Successor\(.)Kind") }) } | core }
elif $case == "dropped-aliases" then
  { core: { instructions: [{ opname: "OpA", opcode: 0, aliases: pick(each("OpB\(.)"); each("OpC\(.)")) }] } | core }
elif $case == "capability-chain" then
  # Chains of 200 capabilities, near the limit. Each instruction moves to the end of its chain.
  { core: {
      instructions: each({ opname: "OpN\(.)", opcode: ., capabilities: [pick("C\(.)"; "C\(. - . % 200)")] }),
      operand_kinds: [values("Capability"; each({ enumerant: "C\(.)", value: ., capabilities: [select(. % 200 > 0) | "C\(. - 1)"] }))]
    } | core }
elif $case == "new-rows" then
  # Each row comes between two old ones, and needs a block of its own.
  { core: { operand_kinds: (plain_kinds + [values("BuiltIn"; each({ enumerant: "Old\(.)", value: (. * 128) }))]) } | core,
    specification: ("|===\n2+| BuiltIn | Enabling Capabilities\n" + (each("| \(. * 128 + 64) | *New\(.)xACME* | *Shader*\n") | add) + "|===") }
elif $case == "new-instructions" then
  { core: { operand_kinds: plain_kinds } | core, specification: instruction_tables }
elif $case == "outdated-entries" then
  # Each gets an alias, another operand and a capability.
  { core: { operand_kinds: plain_kinds, instructions: each({ opname: "OpN\(.)xNV", opcode: ., operands: [{ kind: "IdRef" }] }) } | core,
    specification: instruction_tables }
else
  { core: { operand_kinds: [values("Sparse"; each({ enumerant: "V\(.)", value: (. * 200003 + (. * . * 7919) % 200003) }))] } | core }
end
