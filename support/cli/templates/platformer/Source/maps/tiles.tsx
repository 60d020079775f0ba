<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="16" tileheight="16" tilecount="160" columns="16">
 <image source="tiles.png" width="256" height="160"/>
 <tile id="5">
  <properties>
   <property name="shape" value="slope_bottom_right"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="shape" value="one_way_top"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="shape" value="sensor"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="8" width="12" height="8"/>
  </objectgroup>
 </tile>
</tileset>
