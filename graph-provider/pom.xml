<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.dorisgraph</groupId>
    <artifactId>dorisgraph</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>graph-provider</artifactId>
  <description>The TinkerPop graph, its services, and the translation of Gremlin to graph plans.</description>

  <dependencies>
    <dependency>
      <groupId>io.dorisgraph</groupId>
      <artifactId>graph-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>io.dorisgraph</groupId>
      <artifactId>graph-io</artifactId>
    </dependency>
    <dependency>
      <groupId>io.dorisgraph</groupId>
      <artifactId>cypher</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.tinkerpop</groupId>
      <artifactId>gremlin-core</artifactId>
      <version>${tinkerpop.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.tinkerpop</groupId>
      <artifactId>gremlin-language</artifactId>
      <version>${tinkerpop.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.tinkerpop</groupId>
      <artifactId>tinkergraph-gremlin</artifactId>
      <version>${tinkerpop.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.tinkerpop</groupId>
      <artifactId>gremlin-test</artifactId>
      <version>${tinkerpop.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>ch.qos.logback</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.apache.kerby</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>io.cucumber</groupId>
          <artifactId>cucumber-guice</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.dorisgraph</groupId>
      <artifactId>doris-standin</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jgrapht</groupId>
      <artifactId>jgrapht-core</artifactId>
      <version>1.5.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.opencypher</groupId>
      <artifactId>tck</artifactId>
      <version>1.0.0-M23</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <properties>
    <!-- The engine suite runs on DuckDB, and again on this: standin, or doris for a real one in Docker. -->
    <doris.server>standin</doris.server>
    <!-- The tags that do not run there. Without "suite", TinkerPop's scenarios do. -->
    <doris.skips>embedded | suite</doris.skips>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- The test JVMs keep the cores busy, so a concurrent collector only takes time from them. -->
          <argLine>${test.options} -XX:+UseSerialGC</argLine>
        </configuration>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <excludedGroups>server | process</excludedGroups>
              <!-- A third JVM uses the time in which another waits for the disk or a timer. -->
              <forkCount>3</forkCount>
            </configuration>
          </execution>
          <execution>
            <id>on-doris</id>
            <phase>integration-test</phase>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>(engine | server | process) &amp; !(${doris.skips})</groups>
              <reportNameSuffix>${doris.server}</reportNameSuffix>
              <systemPropertyVariables>
                <dorisgraph.test.engine>${doris.server}</dorisgraph.test.engine>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
