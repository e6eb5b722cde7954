<registry><ids type="opcode" start="4160" end="4223" vendor="V"/></registry>
