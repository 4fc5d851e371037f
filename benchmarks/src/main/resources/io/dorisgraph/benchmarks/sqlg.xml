<?xml version="1.0" encoding="UTF-8"?>
<!-- The peer's own class path, with its own release of TinkerPop. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.dorisgraph</groupId>
  <artifactId>sqlg-peer</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.umlg</groupId>
      <artifactId>sqlg-postgres</artifactId>
      <version>3.1.6</version>
    </dependency>
    <dependency>
      <groupId>org.umlg</groupId>
      <artifactId>sqlg-hikari</artifactId>
      <version>3.1.6</version>
    </dependency>
    <dependency>
      <groupId>org.umlg</groupId>
      <artifactId>sqlg-h2</artifactId>
      <version>3.1.6</version>
    </dependency>
  </dependencies>
</project>
