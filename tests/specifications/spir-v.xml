<registry>
    <ids type="opcode" start="60032" end="60095" vendor="ACME"/>
    <ids type="enumerant" start="60032" end="60095" vendor="ACME"/>
</registry>
