package io.dorisgraph.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.tinkerpop.gremlin.process.traversal.AnonymousTraversalSource.traversal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.contentOf;
import static org.awaitility.Awaitility.await;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.DorisServices;
import io.dorisgraph.server.ServerProcess;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.driver.remote.DriverRemoteConnection;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/installing.md with Apache's own download of Gremlin Server, and its script. */
@Timeout(180)
@DisabledOnOs(OS.WINDOWS)
@EnabledForJreRange(maxVersion = 24, disabledReason = "The stock server's Groovy fails on Java 25")
class StockServerIT {
  private static final String YAML = "gremlin-server-dorisgraph.yaml";

  @TempDir static Path folder;
  private static Process server;
  private static Cluster cluster;
  private static GraphTraversalSource g;

  @BeforeAll
  static void start() throws Exception {
    Path ours = Distribution.unpackIn(folder);
    Path stock = folder.resolve("server");
    ServerProcess.run("cp", "-R", System.getProperty("stockServer"), stock.toString());
    Path shipped = ours.resolve("conf/stock-server");
    int port = freePort();
    Files.copy(
        shipped.resolve("dorisgraph.properties"), stock.resolve("conf/dorisgraph.properties"));
    Files.writeString(
        stock.resolve("conf").resolve(YAML),
        Files.readString(shipped.resolve(YAML)).replace("port: 8182", "port: " + port));

    Path log = folder.resolve("server.log");
    ProcessBuilder command =
        new ProcessBuilder("bash", "bin/gremlin-server.sh", "conf/" + YAML)
            .directory(stock.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    command.environment().put("CLASSPATH", ours + "/lib/provider/*");
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    command.environment().put("JAVA_OPTIONS", "-XX:TieredStopAtLevel=1");
    server = command.start();
    String ready = "Channel started at port " + port;
    await()
        .atMost(Duration.ofMinutes(2))
        .until(() -> !server.isAlive() || contentOf(log.toFile(), UTF_8).contains(ready));
    assertThat(log).content(UTF_8).contains(ready).doesNotContain("ERROR", "SLF4J");

    cluster = Cluster.build("127.0.0.1").port(port).create();
    g = traversal().with(DriverRemoteConnection.using(cluster));
    g.addV("person")
        .property("name", "Ada")
        .addE("knows")
        .to(__.addV("person").property("name", "Grace"))
        .iterate();
  }

  @AfterAll
  static void whatWasWrittenOutlastsTheServer() throws Exception {
    if (cluster != null) {
      cluster.close();
    }
    server.destroy();
    server.waitFor();
    try (DorisGraph graph = DorisGraph.open(folder.resolve("server/dorisgraph-data"))) {
      assertThat(graph.traversal().E().label().toList()).containsExactly("knows");
    }
  }

  @Test
  void bytecodeAndScriptsAreAnsweredInSql() {
    String hop = "g.V().has('name', 'Ada').out('knows').values('name')";

    assertThat(g.V().has("name", "Ada").out("knows").next().<String>value("name"))
        .isEqualTo("Grace");
    assertThat(cluster.connect().submit(hop).one().getString()).isEqualTo("Grace");
    assertThat(g.call("dorisgraph.explain", Map.of("query", hop)).select("sql").next().toString())
        .contains("entity_edge");
  }

  @Test
  void aTransactionIsCommittedOrRolledBack() {
    Transaction dropped = g.tx();
    dropped.<GraphTraversalSource>begin().addV("note").property("text", "no").iterate();
    dropped.rollback();
    Transaction kept = g.tx();
    kept.<GraphTraversalSource>begin().addV("note").property("text", "yes").iterate();
    kept.commit();

    assertThat(g.V().hasLabel("note").values("text").toList()).containsExactly("yes");
  }

  @Test
  void worldsViewsAndSearchWork() {
    DorisServices.fork("alone").on(g).iterate();
    g.with("world", "alone").E().drop().iterate();
    g.call("dorisgraph.view.create", Map.of("name", "back", "path", "out('knows').in('knows')"))
        .iterate();
    g.call("dorisgraph.index.create", Map.of("type", "text", "keys", List.of("name"))).iterate();

    assertThat(g.with("world", "alone").E().count().next()).isZero();
    assertThat(g.V().out("knows").in("knows").values("name").toList()).containsExactly("Ada");
    assertThat(
            g.call("dorisgraph.search.text", Map.of("query", "grace"))
                .select("element")
                .values("name")
                .toList())
        .containsExactly("Grace");
    assertThatThrownBy(() -> g.with("world", "none").V().toList())
        .hasMessageContaining("WORLD_NOT_FOUND");
  }

  private static int freePort() throws Exception {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
