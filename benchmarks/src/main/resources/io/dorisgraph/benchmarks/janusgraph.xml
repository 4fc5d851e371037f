<?xml version="1.0" encoding="UTF-8"?>
<!-- The peer's own class path, with its own release of TinkerPop. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.dorisgraph</groupId>
  <artifactId>janusgraph-peer</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.janusgraph</groupId>
      <artifactId>janusgraph-berkeleyje</artifactId>
      <version>1.1.0</version>
    </dependency>
  </dependencies>
</project>
