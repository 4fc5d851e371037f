<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.dorisgraph</groupId>
    <artifactId>dorisgraph</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>graph-engine</artifactId>
  <description>Lowers graph plans to relational plans, through a graph source.</description>

  <properties>
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.dorisgraph</groupId>
      <artifactId>graph-store</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.tinkerpop</groupId>
      <artifactId>gremlin-core</artifactId>
      <version>${tinkerpop.version}</version>
    </dependency>
  </dependencies>
</project>
