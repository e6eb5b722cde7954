<registry>
    <ids type="opcode" start="64000" end="64063" vendor="Acme"/>
    <ids type="enumerant" start="64000" end="64063" vendor="Acme"/>
</registry>
