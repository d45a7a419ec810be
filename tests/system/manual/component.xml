<?xml version="1.0" encoding="UTF-8"?>
<component xmlns="http://www.accellera.org/XMLSchema/IPXACT/1685-2014">
  <vendor>example.org</vendor><library>kept</library><name>timer</name><version>1</version>
  <memoryMaps><memoryMap>
    <name>map</name>
    <addressBlock>
      <name>block</name><baseAddress>0</baseAddress><range>256</range><width>32</width>
      <register>
        <name>LOAD</name><addressOffset>at * 4</addressOffset><size>32</size>
        <field><name>VALUE</name><bitOffset>0</bitOffset><bitWidth>16</bitWidth><access>read-write</access></field>
      </register>
    </addressBlock>
  </memoryMap></memoryMaps>
  <parameters><parameter parameterId="at" resolve="user"><name>AT</name><value>1</value></parameter></parameters>
</component>
