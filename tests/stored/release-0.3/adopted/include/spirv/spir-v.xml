<registry>
  <ids type="vendor"><id value="0" vendor="Khronos"/><id value="1" vendor="NVIDIA" tool="cc" comment="Prose"/><unused start="2" end="65535"/></ids>
  <ids type="opcode" start="0" end="63" vendor="Khronos"/>
  <ids type="opcode" start="64" end="127" vendor="NVIDIA"/>
  <ids type="opcode" start="128" end="65535"/>
  <ids type="enumerant" start="0" end="63" vendor="Khronos"/>
  <ids type="enumerant" start="64" end="127" vendor="NVIDIA"/>
  <ids type="enumerant" start="128" end="4294967295"/>
  <ids type="AccessBit" start="0" end="15" vendor="Khronos"/>
  <ids type="AccessBit" start="16" end="31"/>
</registry>
