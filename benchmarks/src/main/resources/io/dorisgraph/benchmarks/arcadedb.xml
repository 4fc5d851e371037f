<?xml version="1.0" encoding="UTF-8"?>
<!-- The peer's own class path. It needs Java 21. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.dorisgraph</groupId>
  <artifactId>arcadedb-peer</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>com.arcadedb</groupId>
      <artifactId>arcadedb-engine</artifactId>
      <version>26.12.1</version>
    </dependency>
  </dependencies>
</project>
