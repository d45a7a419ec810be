<?xml version="1.0" encoding="UTF-8"?>
<!-- Model-written. 2009: a register's reset and mask, inherited access, and that edition's numbers. -->
<s:component xmlns:s="http://www.spiritconsortium.org/XMLSchema/SPIRIT/1685-2009">
  <s:vendor>example</s:vendor><s:library>test</s:library><s:name>leds</s:name><s:version>1</s:version>
  <s:memoryMaps>
    <s:memoryMap>
      <s:name>S_AXI</s:name>
      <s:addressBlock>
        <s:name>Reg</s:name><s:baseAddress>#100</s:baseAddress><s:range>1k</s:range><s:width>32</s:width>
        <s:access>read-only</s:access>
        <s:register>
          <s:name>ID</s:name><s:addressOffset>0</s:addressOffset><s:size>16</s:size>
          <s:reset><s:value>0x1ED5</s:value></s:reset>
        </s:register>
        <s:register>
          <s:name>LED</s:name><s:dim>2</s:dim><s:addressOffset>0x10</s:addressOffset><s:size>32</s:size>
          <s:access>read-write</s:access>
          <s:reset><s:value>0x1F5</s:value><s:mask>0x1FF</s:mask></s:reset>
          <s:field>
            <s:name>Duty cycle</s:name><s:bitOffset>0</s:bitOffset><s:bitWidth>8</s:bitWidth>
            <s:writeValueConstraint><s:minimum>0</s:minimum><s:maximum>0</s:maximum></s:writeValueConstraint>
          </s:field>
          <s:field>
            <s:name>Fault</s:name><s:bitOffset>8</s:bitOffset><s:bitWidth>2</s:bitWidth>
            <s:modifiedWriteValue>oneToClear</s:modifiedWriteValue>
          </s:field>
        </s:register>
      </s:addressBlock>
      <s:addressBlock>
        <s:name>Patterns</s:name><s:baseAddress>4k</s:baseAddress><s:range>4k</s:range><s:width>16</s:width>
      </s:addressBlock>
      <s:addressBlock>
        <s:name>Gap</s:name><s:baseAddress>8k</s:baseAddress><s:range>4k</s:range><s:width>32</s:width>
        <s:usage>reserved</s:usage>
      </s:addressBlock>
    </s:memoryMap>
  </s:memoryMaps>
</s:component>
