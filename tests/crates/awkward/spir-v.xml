<registry><ids type="opcode" start="64064" end="64127" vendor="Acme"/></registry>
