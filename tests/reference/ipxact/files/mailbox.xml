<?xml version="1.0" encoding="UTF-8"?>
<!-- Model-written. 2014: two maps from address 0, 16-bit units, parameters, a bank and an alternate. -->
<component xmlns="http://www.accellera.org/XMLSchema/IPXACT/1685-2014">
  <vendor>example</vendor><library>test</library><name>mailbox</name><version>1</version>
  <memoryMaps>
    <memoryMap>
      <name>host</name>
      <addressBlock>
        <name>regs</name><baseAddress>0</baseAddress><range>'h40</range><width>id_width</width>
        <register>
          <name>send</name><dim>0</dim><addressOffset>0</addressOffset><size>id_width</size>
          <access>write-only</access>
          <field>
            <name>word</name><bitOffset>0</bitOffset>
            <resets><reset resetTypeRef="soft"><value>1</value></reset><reset><value>'h5A</value></reset></resets>
            <bitWidth>id_width / 2</bitWidth>
          </field>
          <alternateRegisters>
            <alternateRegister>
              <name>receive</name><alternateGroups><alternateGroup>reading</alternateGroup></alternateGroups>
              <access>read-only</access>
              <field><name>word</name><bitOffset>0</bitOffset><bitWidth>16</bitWidth><readAction>modify</readAction></field>
            </alternateRegister>
          </alternateRegisters>
        </register>
        <register>
          <name>debug</name><isPresent>id_width == 64</isPresent><addressOffset>2</addressOffset><size>32</size>
        </register>
        <registerFile>
          <name>slot</name><dim>2</dim><addressOffset>'h10</addressOffset><range>8</range>
          <register><name>tag</name><dim>2</dim><addressOffset>1</addressOffset><size>8</size></register>
        </registerFile>
      </addressBlock>
      <addressUnitBits>id_unit</addressUnitBits>
    </memoryMap>
    <memoryMap>
      <name>device</name>
      <bank bankAlignment="serial">
        <name>rams</name><baseAddress>0</baseAddress>
        <addressBlock><name>low</name><range>2**8</range><width>32</width></addressBlock>
        <addressBlock><name>middle</name><range>16</range><width>32</width><access>read-only</access></addressBlock>
        <addressBlock><name>high</name><range>16</range><width>8</width></addressBlock>
      </bank>
    </memoryMap>
  </memoryMaps>
  <parameters>
    <parameter parameterId="id_width"><name>WIDTH</name><value>2 * id_unit</value></parameter>
    <parameter parameterId="id_unit"><name>UNIT</name><value>16</value></parameter>
  </parameters>
</component>
