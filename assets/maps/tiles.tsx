<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="336" columns="16">
 <image source="tiles.png" width="256" height="336"/>
 <tile id="122">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 9,0 0,9"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="122" duration="640"/>
   <frame tileid="138" duration="640"/>
  </animation>
 </tile>
 <tile id="123">
  <objectgroup draworder="index" id="2">
   <object id="1" x="7" y="0">
    <polygon points="0,0 9,0 9,9"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="123" duration="640"/>
   <frame tileid="139" duration="640"/>
  </animation>
 </tile>
 <tile id="124">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="9"/>
  </objectgroup>
  <animation>
   <frame tileid="124" duration="640"/>
   <frame tileid="140" duration="640"/>
  </animation>
 </tile>
 <tile id="125">
  <objectgroup draworder="index" id="2">
   <object id="1" x="9" y="16">
    <polygon points="0,0 -9,0 -9,-9"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="125" duration="640"/>
   <frame tileid="141" duration="640"/>
  </animation>
 </tile>
 <tile id="126">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="9" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="126" duration="640"/>
   <frame tileid="142" duration="640"/>
  </animation>
 </tile>
 <tile id="127">
  <objectgroup draworder="index" id="2">
   <object id="1" x="7" y="0">
    <polygon points="0,0 9,0 9,9"/>
   </object>
   <object id="2" x="9" y="16">
    <polygon points="0,0 -9,0 -9,-9"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="127" duration="640"/>
   <frame tileid="143" duration="640"/>
  </animation>
 </tile>
 <tile id="128">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,9 9,16 0,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="128" duration="640"/>
   <frame tileid="144" duration="640"/>
  </animation>
 </tile>
 <tile id="129">
  <objectgroup draworder="index" id="2">
   <object id="1" x="16" y="7">
    <polygon points="0,0 0,9 -9,9"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="129" duration="640"/>
   <frame tileid="145" duration="640"/>
  </animation>
 </tile>
 <tile id="130">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 9,0 0,9"/>
   </object>
   <object id="2" x="16" y="7">
    <polygon points="0,0 0,9 -9,9"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="130" duration="640"/>
   <frame tileid="146" duration="640"/>
  </animation>
 </tile>
 <tile id="131">
  <objectgroup draworder="index" id="2">
   <object id="1" x="7" y="0" width="9" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="131" duration="640"/>
   <frame tileid="147" duration="640"/>
  </animation>
 </tile>
 <tile id="132">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 7,16 0,9"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="132" duration="640"/>
   <frame tileid="148" duration="640"/>
  </animation>
 </tile>
 <tile id="133">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="7" width="16" height="9"/>
  </objectgroup>
  <animation>
   <frame tileid="133" duration="640"/>
   <frame tileid="149" duration="640"/>
  </animation>
 </tile>
 <tile id="134">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 9,0 16,7 16,16 0,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="134" duration="640"/>
   <frame tileid="150" duration="640"/>
  </animation>
 </tile>
 <tile id="135">
  <objectgroup draworder="index" id="2">
   <object id="1" x="7" y="0">
    <polygon points="0,0 9,0 9,16 -7,16 -7,7"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="135" duration="640"/>
   <frame tileid="151" duration="640"/>
  </animation>
 </tile>
 <tile id="136">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="136" duration="320"/>
   <frame tileid="152" duration="320"/>
   <frame tileid="153" duration="320"/>
   <frame tileid="154" duration="320"/>
  </animation>
 </tile>
 <tile id="137">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="137" duration="320"/>
   <frame tileid="155" duration="320"/>
   <frame tileid="156" duration="320"/>
   <frame tileid="157" duration="320"/>
  </animation>
 </tile>
 <tile id="138">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 9,0 0,9"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="139">
  <objectgroup draworder="index" id="2">
   <object id="1" x="7" y="0">
    <polygon points="0,0 9,0 9,9"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="140">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="9"/>
  </objectgroup>
 </tile>
 <tile id="141">
  <objectgroup draworder="index" id="2">
   <object id="1" x="9" y="16">
    <polygon points="0,0 -9,0 -9,-9"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="142">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="9" height="16"/>
  </objectgroup>
 </tile>
 <tile id="143">
  <objectgroup draworder="index" id="2">
   <object id="1" x="7" y="0">
    <polygon points="0,0 9,0 9,9"/>
   </object>
   <object id="2" x="9" y="16">
    <polygon points="0,0 -9,0 -9,-9"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="144">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,9 9,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="145">
  <objectgroup draworder="index" id="2">
   <object id="1" x="16" y="7">
    <polygon points="0,0 0,9 -9,9"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="146">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 9,0 0,9"/>
   </object>
   <object id="2" x="16" y="7">
    <polygon points="0,0 0,9 -9,9"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="147">
  <objectgroup draworder="index" id="2">
   <object id="1" x="7" y="0" width="9" height="16"/>
  </objectgroup>
 </tile>
 <tile id="148">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 7,16 0,9"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="149">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="7" width="16" height="9"/>
  </objectgroup>
 </tile>
 <tile id="150">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 9,0 16,7 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="151">
  <objectgroup draworder="index" id="2">
   <object id="1" x="7" y="0">
    <polygon points="0,0 9,0 9,16 -7,16 -7,7"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="152">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="153">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="154">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="155">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="156">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="157">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="169">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="170">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="171">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="172">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="173">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="174">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="175">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="185">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="186">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="187">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="188">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="189">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="190">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="191">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="201">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="202">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="203">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="204">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="205">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="206">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="207">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="217">
  <objectgroup draworder="index" id="2">
   <object id="1" x="5" y="9" width="6" height="6"/>
  </objectgroup>
 </tile>
 <tile id="218">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="9" width="11" height="6"/>
  </objectgroup>
 </tile>
 <tile id="219">
  <objectgroup draworder="index" id="2">
   <object id="1" x="5" y="9" width="11" height="6"/>
  </objectgroup>
 </tile>
 <tile id="220">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="9" width="16" height="6"/>
  </objectgroup>
 </tile>
 <tile id="221">
  <objectgroup draworder="index" id="2">
   <object id="1" x="5" y="0" width="6" height="15"/>
  </objectgroup>
 </tile>
 <tile id="222">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="9" width="11" height="6"/>
   <object id="2" x="5" y="0" width="6" height="15"/>
  </objectgroup>
 </tile>
 <tile id="223">
  <objectgroup draworder="index" id="2">
   <object id="1" x="5" y="9" width="11" height="6"/>
   <object id="2" x="5" y="0" width="6" height="15"/>
  </objectgroup>
 </tile>
 <tile id="224">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="9" width="16" height="6"/>
   <object id="2" x="5" y="0" width="6" height="15"/>
  </objectgroup>
 </tile>
 <tile id="225">
  <objectgroup draworder="index" id="2">
   <object id="1" x="5" y="9" width="6" height="7"/>
  </objectgroup>
 </tile>
 <tile id="226">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="9" width="11" height="6"/>
   <object id="2" x="5" y="9" width="6" height="7"/>
  </objectgroup>
 </tile>
 <tile id="227">
  <objectgroup draworder="index" id="2">
   <object id="1" x="5" y="9" width="11" height="6"/>
   <object id="2" x="5" y="9" width="6" height="7"/>
  </objectgroup>
 </tile>
 <tile id="228">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="9" width="16" height="6"/>
   <object id="2" x="5" y="9" width="6" height="7"/>
  </objectgroup>
 </tile>
 <tile id="229">
  <objectgroup draworder="index" id="2">
   <object id="1" x="5" y="0" width="6" height="16"/>
  </objectgroup>
 </tile>
 <tile id="230">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="9" width="11" height="6"/>
   <object id="2" x="5" y="0" width="6" height="16"/>
  </objectgroup>
 </tile>
 <tile id="231">
  <objectgroup draworder="index" id="2">
   <object id="1" x="5" y="9" width="11" height="6"/>
   <object id="2" x="5" y="0" width="6" height="16"/>
  </objectgroup>
 </tile>
 <tile id="232">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="9" width="16" height="6"/>
   <object id="2" x="5" y="0" width="6" height="16"/>
  </objectgroup>
 </tile>
 <tile id="256">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="257">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="258">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="259">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="260">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="261">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="262">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="272">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="273">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="274">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="275">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="276">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="276" duration="130"/>
   <frame tileid="304" duration="130"/>
   <frame tileid="305" duration="130"/>
   <frame tileid="306" duration="130"/>
  </animation>
 </tile>
 <tile id="277">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="277" duration="130"/>
   <frame tileid="310" duration="130"/>
   <frame tileid="311" duration="130"/>
   <frame tileid="312" duration="130"/>
  </animation>
 </tile>
 <tile id="278">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="288">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="289">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="290">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="291">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="292">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="292" duration="130"/>
   <frame tileid="307" duration="130"/>
   <frame tileid="308" duration="130"/>
   <frame tileid="309" duration="130"/>
  </animation>
 </tile>
 <tile id="293">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="293" duration="130"/>
   <frame tileid="313" duration="130"/>
   <frame tileid="314" duration="130"/>
   <frame tileid="315" duration="130"/>
  </animation>
 </tile>
 <tile id="294">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="304">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="305">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="306">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="307">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="308">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="309">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="310">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="311">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="312">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="313">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="314">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="315">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="320">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="321">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="322">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="323">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="324">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="325">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="326">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="327">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="328">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <wangsets>
  <wangset name="Light grass" type="corner" tile="30">
   <wangcolor name="Light grass" color="#69a56b" tile="-1" probability="1"/>
   <wangtile tileid="16" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="17" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="18" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="19" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="20" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="21" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="22" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="23" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="24" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="25" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="26" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="27" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="28" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="29" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="30" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="31" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="32" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="33" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="34" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="35" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="36" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="37" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="38" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Shade" type="corner" tile="53">
   <wangcolor name="Shade" color="#24484f" tile="-1" probability="1"/>
   <wangtile tileid="39" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="40" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="41" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="42" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="43" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="44" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="45" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="46" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="47" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="48" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="49" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="50" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="51" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="52" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="53" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="54" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="55" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="56" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="57" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="58" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Deep shade" type="corner" tile="73">
   <wangcolor name="Deep shade" color="#1f2347" tile="-1" probability="1"/>
   <wangtile tileid="59" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="60" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="61" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="62" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="63" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="64" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="65" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="66" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="67" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="68" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="69" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="70" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="71" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="72" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="73" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="74" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="75" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="76" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="77" wangid="0,0,0,1,0,1,0,0"/>
  </wangset>
  <wangset name="Dirt" type="corner" tile="92">
   <wangcolor name="Dirt" color="#8a6d5c" tile="-1" probability="1"/>
   <wangtile tileid="78" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="79" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="80" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="81" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="82" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="83" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="84" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="85" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="86" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="87" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="88" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="89" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="90" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="91" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="92" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="93" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="94" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="95" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="96" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="97" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="98" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Cobbles" type="corner" tile="113">
   <wangcolor name="Cobbles" color="#8f9bbd" tile="-1" probability="1"/>
   <wangtile tileid="99" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="100" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="101" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="102" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="103" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="104" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="105" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="106" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="107" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="108" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="109" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="110" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="111" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="112" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="113" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="114" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="115" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="116" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="117" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="118" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="119" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="120" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="121" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Pond" type="corner" tile="136">
   <wangcolor name="Pond" color="#3a6491" tile="-1" probability="1"/>
   <wangtile tileid="122" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="123" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="124" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="125" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="126" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="127" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="128" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="129" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="130" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="131" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="132" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="133" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="134" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="135" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="136" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="137" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
