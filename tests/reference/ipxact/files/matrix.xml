<?xml version="1.0" encoding="UTF-8"?>
<!-- Model-written. 2022: access policies, and an array of two dimensions with a stride. -->
<i:component xmlns:i="http://www.accellera.org/XMLSchema/IPXACT/1685-2022">
  <i:vendor>example</i:vendor><i:library>test</i:library><i:name>matrix</i:name><i:version>1</i:version>
  <i:memoryMaps>
    <i:memoryMap>
      <i:name>apb</i:name>
      <i:addressBlock>
        <i:name>core</i:name><i:baseAddress>'h1000</i:baseAddress><i:range>256</i:range><i:width>32</i:width>
        <i:register>
          <i:name>cell</i:name>
          <i:array><i:dim>2</i:dim><i:dim>3</i:dim><i:stride>8</i:stride></i:array>
          <i:addressOffset>0</i:addressOffset><i:size>32</i:size>
          <i:accessPolicies><i:accessPolicy><i:access>writeOnce</i:access></i:accessPolicy></i:accessPolicies>
        </i:register>
        <i:register>
          <i:name>status</i:name><i:addressOffset>'h40</i:addressOffset><i:size>64</i:size>
          <i:accessPolicies><i:accessPolicy/></i:accessPolicies>
          <i:field>
            <i:name>count</i:name><i:bitOffset>16</i:bitOffset><i:bitWidth>48</i:bitWidth>
            <i:resets><i:reset><i:value>{12{4'hA}}</i:value></i:reset></i:resets>
            <i:fieldAccessPolicies>
              <i:fieldAccessPolicy><i:access>read-only</i:access><i:readAction>clear</i:readAction></i:fieldAccessPolicy>
            </i:fieldAccessPolicies>
          </i:field>
          <i:field>
            <i:name>flags</i:name><i:bitOffset>0</i:bitOffset><i:bitWidth>4</i:bitWidth>
            <i:resets><i:reset><i:value>1</i:value><i:mask>7</i:mask></i:reset></i:resets>
            <i:fieldAccessPolicies>
              <i:fieldAccessPolicy><i:modifiedWriteValue>zeroToClear</i:modifiedWriteValue></i:fieldAccessPolicy>
            </i:fieldAccessPolicies>
          </i:field>
        </i:register>
      </i:addressBlock>
    </i:memoryMap>
  </i:memoryMaps>
</i:component>
