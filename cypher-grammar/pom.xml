<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.dorisgraph</groupId>
    <artifactId>dorisgraph</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>cypher-grammar</artifactId>
  <description>Neo4j's parser for Cypher, under the Apache License, with its ANTLR moved to a package of its own: Gremlin's parser needs an older one.</description>

  <properties>
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>cypher-v5-antlr-parser</artifactId>
      <version>5.26.30</version>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Both run before 'compile', so that 'mvn test' has the classes too. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/relocated/grammar.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <excludes>
                  <exclude>io.dorisgraph:*</exclude>
                  <exclude>org.jspecify:*</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>org.neo4j:cypher-v5-antlr-parser</artifact>
                  <includes>
                    <include>org/**</include>
                    <include>META-INF/LICENSE*</include>
                    <include>META-INF/NOTICE*</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>org.neo4j:cypher-antlr-common</artifact>
                  <includes>
                    <include>org/**</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>org.antlr:*</artifact>
                  <includes>
                    <include>org/**</include>
                  </includes>
                </filter>
              </filters>
              <relocations>
                <relocation>
                  <pattern>org.antlr.v4.runtime</pattern>
                  <shadedPattern>io.dorisgraph.shaded.antlr</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.neo4j.cypher.internal.parser</pattern>
                  <shadedPattern>io.dorisgraph.shaded.cypher</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <phase>process-resources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <unzip src="${project.build.directory}/relocated/grammar.jar" dest="${project.build.outputDirectory}"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
