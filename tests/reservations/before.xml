<registry>
  <ids type="vendor" start="0" end="0xFFFF">
    <id value="0" vendor="Khronos"/> <!-- the first -->
    <unused start="0x1" end="0xFFFF" comment="For tools"/>
  </ids>
  <ids type="opcode" start="0" end="4095" vendor="Khronos"/>
  <!-- Add a block above: <ids type="opcode" start="4096" end="XXXX"/> -->
  <ids type="opcode" start='4096' end="65535" comment="Free"/>

  <!-- Enumerants -->
  <ids type="enumerant" start="4096" end="4294967295"/>
  <ids type="enumerant" start="0" end="4095" vendor="Khronos"/>
  <ids type="MemoryOperand" start="0" end="29" vendor="Khronos"/>
  <ids type="MemoryOperand" start="30" end="31"/>
</registry>
