<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.dorisgraph</groupId>
    <artifactId>dorisgraph</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>cypher</artifactId>
  <description>Cypher: its meaning, the translation of its patterns to graph plans, and the operators for the rest.</description>

  <properties>
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.dorisgraph</groupId>
      <artifactId>graph-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>io.dorisgraph</groupId>
      <artifactId>cypher-grammar</artifactId>
    </dependency>
  </dependencies>
</project>
