<?xml version="1.0"?><registry><!-- Copyright x --><ids type="vendor" start="0" end="0xFFFF"><id value="0" vendor="K" tool="t"/><unused start="1" end="0xFFFF"/></ids>
<ids type="opcode" start="0" end="63" vendor="A&amp;B" comment="c"/><ids type="opcode" start="64" end="65535"/><ids type="enumerant" start="0" end="4294967295" vendor="N"/></registry>
