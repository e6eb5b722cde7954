<registry><ids type="opcode" start="128" end="191" vendor="Acme"/></registry>
