# Gives a grammar $times its entries. Copies get a suffix and numbers of their own; masks, which
# have only 32 bits, are copied as whole kinds.
def copies(name; number):
  . as $entries
  | ($entries | map(number) | max // 0) as $last
  | $entries + [
      range(1; $times) as $copy
      | $entries | to_entries[] | .key as $index | .value
      | name += "Copy\($copy)"
      | number = $last + 1 + ($copy - 1) * ($entries | length) + $index
      | if .aliases then .aliases[] += "Copy\($copy)" else . end
    ];
def ordered: if $reversed then reverse else . end;

# The waived faults go, since their copies would not be waived.
.instructions[] |= (del(.capability) | (.operands[]?.name | strings) |= gsub("'"; ""))
| .instructions |= (copies(.opname; .opcode) | ordered)
| if .operand_kinds then
    .operand_kinds |= map(
      if .category == "ValueEnum" then .enumerants |= (copies(.enumerant; .value) | ordered)
      elif .category == "BitEnum" then (.enumerants |= ordered) | ., (range(1; $times) as $copy | .kind += "Copy\($copy)")
      else . end)
  else . end
