<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="meadow" tilewidth="16" tileheight="16" tilecount="160" columns="16">
 <image source="meadow.png" width="256" height="160"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="solid"/>
 <tile id="9" type="solid"/>
 <tile id="10" type="solid"/>
 <tile id="11" type="solid"/>
 <tile id="12" type="solid"/>
 <tile id="13" type="solid"/>
 <tile id="14" type="solid"/>
 <tile id="15" type="solid"/>
 <tile id="16" type="solid"/>
 <tile id="17" type="solid"/>
 <tile id="18" type="solid"/>
 <tile id="19" type="solid"/>
 <tile id="20" type="solid"/>
 <tile id="21" type="solid"/>
 <tile id="22" type="solid"/>
 <tile id="23" type="solid"/>
 <tile id="24" type="solid"/>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid"/>
 <tile id="27" type="solid"/>
 <tile id="28" type="solid"/>
 <tile id="29" type="solid"/>
 <tile id="30" type="solid"/>
 <tile id="31" type="solid"/>
 <tile id="32" type="solid"/>
 <tile id="33" type="solid"/>
 <tile id="34" type="solid"/>
 <tile id="35" type="solid"/>
 <tile id="36" type="solid"/>
 <tile id="37" type="solid"/>
 <tile id="38" type="solid"/>
 <tile id="39" type="solid"/>
 <tile id="40" type="solid"/>
 <tile id="41" type="solid"/>
 <tile id="42" type="solid"/>
 <tile id="43" type="solid"/>
 <tile id="44" type="solid"/>
 <tile id="45" type="solid"/>
 <tile id="46" type="solid"/>
 <tile id="47" type="solid"/>
 <tile id="48" type="slope">
  <properties>
   <property name="left" type="int" value="0"/>
   <property name="right" type="int" value="16"/>
  </properties>
 </tile>
 <tile id="49" type="slope">
  <properties>
   <property name="left" type="int" value="16"/>
   <property name="right" type="int" value="0"/>
  </properties>
 </tile>
 <tile id="50" type="slope">
  <properties>
   <property name="left" type="int" value="0"/>
   <property name="right" type="int" value="8"/>
  </properties>
 </tile>
 <tile id="51" type="slope">
  <properties>
   <property name="left" type="int" value="8"/>
   <property name="right" type="int" value="16"/>
  </properties>
 </tile>
 <tile id="52" type="slope">
  <properties>
   <property name="left" type="int" value="16"/>
   <property name="right" type="int" value="8"/>
  </properties>
 </tile>
 <tile id="53" type="slope">
  <properties>
   <property name="left" type="int" value="8"/>
   <property name="right" type="int" value="0"/>
  </properties>
 </tile>
 <tile id="54" type="solid"/>
 <tile id="55" type="solid"/>
 <tile id="56" type="solid"/>
 <tile id="57" type="solid"/>
 <tile id="58" type="solid"/>
 <tile id="59" type="breakable"/>
 <tile id="60" type="solid"/>
 <tile id="61" type="ice"/>
 <tile id="62" type="ice"/>
 <tile id="63" type="ice"/>
 <tile id="64" type="oneway"/>
 <tile id="65" type="oneway"/>
 <tile id="66" type="oneway"/>
 <tile id="67" type="oneway"/>
 <tile id="68" type="ladder"/>
 <tile id="69" type="ladder"/>
 <tile id="70" type="hazard"/>
 <tile id="71" type="hazard"/>
 <tile id="72" type="water">
  <animation>
   <frame tileid="72" duration="167"/>
   <frame tileid="73" duration="167"/>
   <frame tileid="74" duration="167"/>
   <frame tileid="75" duration="167"/>
  </animation>
 </tile>
 <tile id="73" type="water"/>
 <tile id="74" type="water"/>
 <tile id="75" type="water"/>
 <tile id="76" type="water">
  <animation>
   <frame tileid="76" duration="267"/>
   <frame tileid="77" duration="267"/>
   <frame tileid="78" duration="267"/>
   <frame tileid="79" duration="267"/>
  </animation>
 </tile>
 <tile id="77" type="water"/>
 <tile id="78" type="water"/>
 <tile id="79" type="water"/>
 <tile id="80" type="hazard">
  <animation>
   <frame tileid="80" duration="200"/>
   <frame tileid="81" duration="200"/>
   <frame tileid="82" duration="200"/>
   <frame tileid="83" duration="200"/>
  </animation>
 </tile>
 <tile id="81" type="hazard"/>
 <tile id="82" type="hazard"/>
 <tile id="83" type="hazard"/>
 <tile id="84" type="hazard">
  <animation>
   <frame tileid="84" duration="267"/>
   <frame tileid="85" duration="267"/>
   <frame tileid="86" duration="267"/>
   <frame tileid="87" duration="267"/>
  </animation>
 </tile>
 <tile id="85" type="hazard"/>
 <tile id="86" type="hazard"/>
 <tile id="87" type="hazard"/>
 <tile id="88" type="conveyor">
  <properties>
   <property name="speed" type="float" value="0.5"/>
  </properties>
  <animation>
   <frame tileid="88" duration="67"/>
   <frame tileid="89" duration="67"/>
   <frame tileid="90" duration="67"/>
   <frame tileid="91" duration="67"/>
  </animation>
 </tile>
 <tile id="89" type="conveyor">
  <properties>
   <property name="speed" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="90" type="conveyor">
  <properties>
   <property name="speed" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="91" type="conveyor">
  <properties>
   <property name="speed" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="92" type="conveyor">
  <properties>
   <property name="speed" type="float" value="-0.5"/>
  </properties>
  <animation>
   <frame tileid="92" duration="67"/>
   <frame tileid="93" duration="67"/>
   <frame tileid="94" duration="67"/>
   <frame tileid="95" duration="67"/>
  </animation>
 </tile>
 <tile id="93" type="conveyor">
  <properties>
   <property name="speed" type="float" value="-0.5"/>
  </properties>
 </tile>
 <tile id="94" type="conveyor">
  <properties>
   <property name="speed" type="float" value="-0.5"/>
  </properties>
 </tile>
 <tile id="95" type="conveyor">
  <properties>
   <property name="speed" type="float" value="-0.5"/>
  </properties>
 </tile>
 <tile id="96" type="conveyor">
  <properties>
   <property name="speed" type="float" value="0.5"/>
  </properties>
  <animation>
   <frame tileid="96" duration="67"/>
   <frame tileid="97" duration="67"/>
   <frame tileid="98" duration="67"/>
   <frame tileid="99" duration="67"/>
  </animation>
 </tile>
 <tile id="97" type="conveyor">
  <properties>
   <property name="speed" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="98" type="conveyor">
  <properties>
   <property name="speed" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="99" type="conveyor">
  <properties>
   <property name="speed" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="100" type="conveyor">
  <properties>
   <property name="speed" type="float" value="0.5"/>
  </properties>
  <animation>
   <frame tileid="100" duration="67"/>
   <frame tileid="101" duration="67"/>
   <frame tileid="102" duration="67"/>
   <frame tileid="103" duration="67"/>
  </animation>
 </tile>
 <tile id="101" type="conveyor">
  <properties>
   <property name="speed" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="102" type="conveyor">
  <properties>
   <property name="speed" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="103" type="conveyor">
  <properties>
   <property name="speed" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="104" type="conveyor">
  <properties>
   <property name="speed" type="float" value="-0.5"/>
  </properties>
  <animation>
   <frame tileid="104" duration="67"/>
   <frame tileid="105" duration="67"/>
   <frame tileid="106" duration="67"/>
   <frame tileid="107" duration="67"/>
  </animation>
 </tile>
 <tile id="105" type="conveyor">
  <properties>
   <property name="speed" type="float" value="-0.5"/>
  </properties>
 </tile>
 <tile id="106" type="conveyor">
  <properties>
   <property name="speed" type="float" value="-0.5"/>
  </properties>
 </tile>
 <tile id="107" type="conveyor">
  <properties>
   <property name="speed" type="float" value="-0.5"/>
  </properties>
 </tile>
 <tile id="108" type="conveyor">
  <properties>
   <property name="speed" type="float" value="-0.5"/>
  </properties>
  <animation>
   <frame tileid="108" duration="67"/>
   <frame tileid="109" duration="67"/>
   <frame tileid="110" duration="67"/>
   <frame tileid="111" duration="67"/>
  </animation>
 </tile>
 <tile id="109" type="conveyor">
  <properties>
   <property name="speed" type="float" value="-0.5"/>
  </properties>
 </tile>
 <tile id="110" type="conveyor">
  <properties>
   <property name="speed" type="float" value="-0.5"/>
  </properties>
 </tile>
 <tile id="111" type="conveyor">
  <properties>
   <property name="speed" type="float" value="-0.5"/>
  </properties>
 </tile>
 <tile id="120">
  <animation>
   <frame tileid="120" duration="500"/>
   <frame tileid="121" duration="500"/>
  </animation>
 </tile>
 <tile id="122">
  <animation>
   <frame tileid="122" duration="100"/>
   <frame tileid="123" duration="100"/>
   <frame tileid="124" duration="100"/>
   <frame tileid="125" duration="100"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="Terrain" type="mixed" tile="0">
   <wangcolor name="Solid" color="#ff8000" tile="46" probability="1"/>
   <wangtile tileid="1" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="2" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="3" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="4" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="5" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="6" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="7" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="8" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="9" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="10" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="11" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="12" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="13" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="14" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="15" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="16" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="17" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="18" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="19" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="20" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="21" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="22" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="23" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="24" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="25" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="26" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="27" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="28" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="29" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="30" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="31" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="32" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="33" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="34" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="35" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="36" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="37" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="38" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="39" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="40" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="41" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="42" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="43" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="44" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="45" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="46" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
 </wangsets>
</tileset>
