<?xml version="1.0" encoding="UTF-8"?>
<!-- The peer's own class path. Neo4j is under the GPL, so only a run of the benchmarks fetches it. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.dorisgraph</groupId>
  <artifactId>neo4j-peer</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>neo4j</artifactId>
      <version>5.26.30</version>
    </dependency>
  </dependencies>
</project>
