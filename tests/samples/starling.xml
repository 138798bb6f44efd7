<TextureAtlas imagePath="page.png">
  <SubTexture name="run1" x="4" y="8" width="2" height="3" rotated="true" frameX="-1" frameY="-2" frameWidth="6" frameHeight="5" pivotX="3" pivotY="5"/>
  <SubTexture name="run2" x="0" y="0" width="6" height="5"/>
</TextureAtlas>
