<!-- The tools that build and test the activity, which fetch-tools gets. A game needs none of them. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.footlight</groupId>
  <artifactId>tools</artifactId>
  <version>0</version>
  <packaging>pom</packaging>
  <!-- R8, bundletool and AndroidX come from Google's repository, which Maven's settings or mirror must provide. -->
  <dependencies>
    <dependency>
      <groupId>org.robolectric</groupId>
      <artifactId>android-all</artifactId>
      <version>16-robolectric-13921718</version>
    </dependency>
    <dependency>
      <groupId>com.android.tools</groupId>
      <artifactId>r8</artifactId>
      <version>9.4.34</version>
    </dependency>
    <dependency>
      <groupId>com.android.tools.build</groupId>
      <artifactId>bundletool</artifactId>
      <version>1.18.1</version>
    </dependency>
    <dependency>
      <groupId>org.robolectric</groupId>
      <artifactId>robolectric</artifactId>
      <version>4.16.1</version>
    </dependency>
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>4.13.2</version>
    </dependency>
  </dependencies>
</project>
