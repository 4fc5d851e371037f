<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.dorisgraph</groupId>
    <artifactId>dorisgraph</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>adapter-tests</artifactId>
  <description>The adapters against real servers, alone and together.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.dorisgraph</groupId>
      <artifactId>gremlin-server-conf</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.dorisgraph</groupId>
      <artifactId>adapter-kafka</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.dorisgraph</groupId>
      <artifactId>adapter-lake</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.dorisgraph</groupId>
      <artifactId>adapter-postgres</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.dorisgraph</groupId>
      <artifactId>adapter-redis</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.dorisgraph</groupId>
      <artifactId>test-servers</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.dorisgraph</groupId>
      <artifactId>doris-standin</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.dorisgraph</groupId>
      <artifactId>gremlin-server-conf</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.paimon</groupId>
      <artifactId>paimon-bundle</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.lance</groupId>
      <artifactId>lance-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.lance</groupId>
      <artifactId>lance-namespace-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.questdb</groupId>
      <artifactId>jar-jni</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>arrow-dataset</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- Only to be built first. Flink runs as a process of its own. -->
      <groupId>io.dorisgraph</groupId>
      <artifactId>flink-cdc-example</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- One JVM, so that each server starts once. Its tests mostly wait, so classes run side by side. -->
          <forkCount>1</forkCount>
          <properties>
            <configurationParameters>
              junit.jupiter.execution.parallel.enabled = true
              junit.jupiter.execution.parallel.mode.classes.default = concurrent
              junit.jupiter.execution.parallel.config.strategy = fixed
              junit.jupiter.execution.parallel.config.fixed.parallelism = 3
              junit.jupiter.execution.parallel.config.fixed.max-pool-size = 3
              junit.jupiter.testclass.order.default = org.junit.jupiter.api.ClassOrderer$OrderAnnotation
              junit.jupiter.execution.timeout.default = 5m
            </configurationParameters>
          </properties>
        </configuration>
        <executions>
          <!-- Every test here needs a server. -->
          <execution>
            <id>default-test</id>
            <phase>none</phase>
          </execution>
          <execution>
            <id>with-servers</id>
            <phase>integration-test</phase>
            <goals>
              <goal>test</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
