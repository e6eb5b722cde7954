<registry>
    <ids type="opcode" start="7104" end="7167" vendor="Acme"/>
    <ids type="enumerant" start="7104" end="7167" vendor="Acme"/>
</registry>
