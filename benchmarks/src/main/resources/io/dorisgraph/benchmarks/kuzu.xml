<?xml version="1.0" encoding="UTF-8"?>
<!-- The peer's own class path. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.dorisgraph</groupId>
  <artifactId>kuzu-peer</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>com.kuzudb</groupId>
      <artifactId>kuzu</artifactId>
      <version>0.11.2</version>
    </dependency>
  </dependencies>
</project>
