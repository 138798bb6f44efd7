<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="24" columns="8" objectalignment="center">
 <image source="tiles.png" width="128" height="48"/>
 <tile id="0" type="Hero"/>
 <tile id="4" type="Slime"/>
 <tile id="6" type="Spikes">
  <properties>
   <property name="trigger" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="11" width="12" height="5"/>
  </objectgroup>
 </tile>
 <tile id="8" type="Coin">
  <properties>
   <property name="trigger" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="2" width="10" height="14"/>
  </objectgroup>
  <animation>
   <frame tileid="8" duration="300"/>
   <frame tileid="9" duration="100"/>
   <frame tileid="10" duration="100"/>
   <frame tileid="9" duration="100"/>
  </animation>
 </tile>
 <tile id="11" type="Flag">
  <properties>
   <property name="trigger" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="-64" width="8" height="80"/>
  </objectgroup>
  <animation>
   <frame tileid="11" duration="250"/>
   <frame tileid="12" duration="250"/>
  </animation>
 </tile>
 <tile id="13">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
