package io.dorisgraph.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a project gets when it depends on one of our jars. */
class LibrariesIT {
  private static final String VERSION = System.getProperty("version");

  /** By what a jar holds, which finds a back end for SLF4J under any name. */
  private static final String[] UNWANTED = {
    // Servers
    "org/apache/tinkerpop/gremlin/server/",
    "io/netty/",
    "io/undertow/",
    "org/apache/catalina/",
    "org/eclipse/jetty/",
    // Consoles
    "org/apache/tinkerpop/gremlin/console/",
    "groovy/",
    "jline/",
    "org/jline/",
    "picocli/",
    // Logging back ends
    "META-INF/services/org.slf4j.spi.SLF4JServiceProvider",
    "org/slf4j/impl/",
    "ch/qos/logback/",
    "org/apache/log4j/",
    "org/apache/logging/log4j/core/"
  };

  @ParameterizedTest
  @ValueSource(strings = {"sqlg-doris-dialect", "graph-provider"})
  void itPullsInNoServerConsoleOrLoggingBackEnd(String module) throws IOException {
    List<String> dependencies =
        Splitter.on(File.pathSeparator)
            .splitToList(Files.readString(built(module, "classpath.txt")).strip());

    assertThat(dependencies).anyMatch(jar -> jar.contains("duckdb_jdbc"));
    for (String dependency : dependencies) {
      List<String> entries = entries(Path.of(dependency));
      assertThat(UNWANTED)
          .as(dependency)
          .noneMatch(prefix -> entries.stream().anyMatch(entry -> entry.startsWith(prefix)));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "sqlg-doris-dialect, io/dorisgraph/sqlg/DorisSqlg",
    "graph-provider, io/dorisgraph/DorisGraph",
    "gremlin-server-conf, io/dorisgraph/server/DorisGraphServer"
  })
  void itHasItsVersionItsSourcesAndJavadocOfItsPublicApi(String module, String type)
      throws IOException {
    String name = module + "-" + VERSION;

    try (JarFile jar = new JarFile(built(module, name + ".jar").toFile())) {
      assertThat(jar.getManifest().getMainAttributes())
          .containsEntry(Attributes.Name.IMPLEMENTATION_VERSION, VERSION);
    }
    assertThat(entries(built(module, name + "-sources.jar"))).contains(type + ".java");
    assertThat(entries(built(module, name + "-javadoc.jar")))
        .contains(type + ".html")
        .noneMatch(entry -> entry.contains("/internal/"));
  }

  private static Path built(String module, String file) {
    return Path.of("..", module, "target", file);
  }

  private static List<String> entries(Path file) throws IOException {
    try (JarFile jar = new JarFile(file.toFile())) {
      return jar.stream().map(JarEntry::getName).toList();
    }
  }
}
