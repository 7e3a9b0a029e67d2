<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="props" tilewidth="16" tileheight="16" tilecount="144" columns="16">
 <image source="props.png" width="256" height="144"/>
 <tile id="0" type="water">
  <animation>
   <frame tileid="0" duration="167"/>
   <frame tileid="1" duration="167"/>
   <frame tileid="2" duration="167"/>
   <frame tileid="3" duration="167"/>
  </animation>
 </tile>
 <tile id="4" type="oneway"/>
 <tile id="5" type="oneway"/>
 <tile id="6" type="oneway"/>
 <tile id="7" type="ladder"/>
 <tile id="8" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="9" type="breakable"/>
 <tile id="10" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="11" type="solid"/>
 <tile id="101">
  <animation>
   <frame tileid="101" duration="117"/>
   <frame tileid="102" duration="117"/>
   <frame tileid="103" duration="117"/>
   <frame tileid="104" duration="117"/>
  </animation>
 </tile>
 <tile id="108">
  <animation>
   <frame tileid="108" duration="333"/>
   <frame tileid="109" duration="333"/>
  </animation>
 </tile>
 <tile id="112">
  <animation>
   <frame tileid="112" duration="200"/>
   <frame tileid="113" duration="200"/>
   <frame tileid="114" duration="200"/>
   <frame tileid="115" duration="200"/>
   <frame tileid="116" duration="200"/>
   <frame tileid="117" duration="200"/>
   <frame tileid="118" duration="200"/>
   <frame tileid="119" duration="200"/>
  </animation>
 </tile>
</tileset>
