<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="160" tileheight="128" tilecount="35" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image width="48" height="64" source="props/oak.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="18" y="54" width="12" height="7"/>
  </objectgroup>
 </tile>
 <tile id="1">
  <image width="48" height="64" source="props/pine.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="18" y="54" width="12" height="7"/>
  </objectgroup>
 </tile>
 <tile id="2">
  <image width="48" height="64" source="props/fir.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="18" y="54" width="12" height="7"/>
  </objectgroup>
 </tile>
 <tile id="3">
  <image width="48" height="64" source="props/apple_tree.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="18" y="54" width="12" height="7"/>
  </objectgroup>
 </tile>
 <tile id="4">
  <image width="80" height="84" source="props/cottage_thatch.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="52" width="64" height="32"/>
  </objectgroup>
 </tile>
 <tile id="5">
  <image width="80" height="84" source="props/cottage_slate.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="52" width="64" height="32"/>
  </objectgroup>
 </tile>
 <tile id="6">
  <image width="80" height="84" source="props/cottage_tile.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="52" width="64" height="32"/>
  </objectgroup>
 </tile>
 <tile id="7">
  <image width="80" height="84" source="props/cottage_timber.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="52" width="64" height="32"/>
  </objectgroup>
 </tile>
 <tile id="8">
  <image width="160" height="128" source="props/inn.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="80" width="144" height="48"/>
  </objectgroup>
 </tile>
 <tile id="9">
  <image width="36" height="48" source="props/well.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="33" width="28" height="13"/>
  </objectgroup>
 </tile>
 <tile id="10">
  <image width="52" height="52" source="props/stall_fruit.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="37" width="46" height="13"/>
  </objectgroup>
 </tile>
 <tile id="11">
  <image width="52" height="52" source="props/stall_bread.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="37" width="46" height="13"/>
  </objectgroup>
 </tile>
 <tile id="12">
  <image width="16" height="22" source="props/barrel.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="12" width="12" height="8"/>
  </objectgroup>
 </tile>
 <tile id="13">
  <image width="16" height="20" source="props/crate.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="9" width="14" height="9"/>
  </objectgroup>
 </tile>
 <tile id="14">
  <image width="22" height="18" source="props/sacks.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="9" width="16" height="7"/>
  </objectgroup>
 </tile>
 <tile id="15">
  <image width="32" height="28" source="props/haystack.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="16" width="26" height="10"/>
  </objectgroup>
 </tile>
 <tile id="16">
  <image width="24" height="36" source="props/scarecrow.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="29" width="6" height="5"/>
  </objectgroup>
 </tile>
 <tile id="17">
  <image width="20" height="26" source="props/signpost.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="7" y="19" width="6" height="5"/>
  </objectgroup>
 </tile>
 <tile id="18">
  <image width="24" height="20" source="props/bush.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="5" y="11" width="14" height="7"/>
  </objectgroup>
 </tile>
 <tile id="19">
  <image width="24" height="20" source="props/bush_flowering.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="5" y="11" width="14" height="7"/>
  </objectgroup>
 </tile>
 <tile id="20">
  <image width="32" height="18" source="props/planter.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="7" width="30" height="10"/>
  </objectgroup>
 </tile>
 <tile id="21">
  <image width="32" height="22" source="props/woodpile.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="11" width="27" height="9"/>
  </objectgroup>
 </tile>
 <tile id="22">
  <image width="22" height="22" source="props/anvil.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="5" y="13" width="12" height="7"/>
  </objectgroup>
 </tile>
 <tile id="23">
  <image width="64" height="36" source="props/washing.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="29" width="4" height="5"/>
   <object id="2" x="58" y="29" width="4" height="5"/>
  </objectgroup>
 </tile>
 <tile id="24">
  <image width="44" height="30" source="props/cart.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="17" width="29" height="11"/>
  </objectgroup>
 </tile>
 <tile id="25">
  <image width="112" height="26" source="props/table_green.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="10" width="110" height="15"/>
  </objectgroup>
 </tile>
 <tile id="26">
  <image width="112" height="26" source="props/table_red.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="10" width="110" height="15"/>
  </objectgroup>
 </tile>
 <tile id="27">
  <image width="96" height="10" source="props/bench_long.png"/>
 </tile>
 <tile id="28">
  <image width="32" height="10" source="props/bench.png"/>
 </tile>
 <tile id="29">
  <image width="12" height="12" source="props/stool.png"/>
 </tile>
 <tile id="30">
  <image width="112" height="32" source="props/bar.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="17" width="110" height="14"/>
  </objectgroup>
 </tile>
 <tile id="31">
  <image width="16" height="28" source="props/pot_plant.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="20" width="8" height="6"/>
  </objectgroup>
 </tile>
 <tile id="32">
  <image width="18" height="12" source="props/cat.png"/>
 </tile>
 <tile id="33">
  <image width="32" height="42" source="props/dresser.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="28" width="30" height="12"/>
  </objectgroup>
 </tile>
 <tile id="34" type="Lantern">
  <image width="16" height="38" source="props/lantern.png"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="31" width="10" height="10">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
</tileset>
