<tileset name="tiles" tilewidth="8" tileheight="8" spacing="0" margin="0" tilecount="4" columns="2">
  <tileoffset x="0" y="1"/>
  <image source="page.png" width="16" height="16"/>
  <tile id="1">
    <objectgroup>
      <object id="1" x="0" y="0" width="8" height="4" rotation="5"/>
      <object id="2" x="0" y="4"><polygon points="0,0 8,0 4,1 4,4"/></object>
    </objectgroup>
  </tile>
  <tile id="2"><animation><frame tileid="2" duration="100"/><frame tileid="0" duration="30"/></animation></tile>
</tileset>
