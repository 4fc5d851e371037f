package io.dorisgraph.server;

import static io.dorisgraph.server.Served.ask;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.dorisgraph.DorisGraph;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Stopping queries, slow clients, and transactions that end badly. */
@Timeout(120)
class ControlTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void everyWayToStopAQueryStopsItsStatement(Databases.Engine engine) throws Exception {
    try (Databases databases = new Databases();
        Served server =
            Served.start(
                databases.open(engine, folder),
                Map.of("maxEvaluationTimeout", 60_000, "evaluationTimeout", 0))) {
      server.ask(Served.CLIQUE);

      CompletableFuture<?> cancelled = server.start(Served.ENDLESS_SQL);
      Map<?, ?> query = awaitStatement(server);
      assertThat(query.get("text")).isEqualTo(Served.ENDLESS_SQL);
      assertThat(query.get("sql")).asString().contains("entity_edge");
      server.ask("g.call('dorisgraph.query.cancel', [id: '" + query.get("id") + "'])");
      assertThatThrownBy(cancelled::join).hasMessageContaining("CANCELLED");
      awaitRest(server);

      assertThat(
              server
                  .post(Served.ENDLESS_SQL.replace("g.", "g.with('evaluationTimeout', 500)."))
                  .body())
          .contains("500 ms");
      awaitRest(server);

      try (RawSocket webSocket = new RawSocket(server.uri)) {
        webSocket.upgrade();
        webSocket.submit(Served.ENDLESS_SQL);
        awaitStatement(server);
      }
      awaitRest(server);

      try (RawSocket http = new RawSocket(server.uri)) {
        http.send("GET /gremlin?gremlin=" + Served.ENDLESS_SQL);
        awaitStatement(server);
      }
      awaitRest(server);

      assertThat(server.ask("g.V().out().out().path().next()")).hasSize(1);
      assertThat(server.metric("dorisgraph_engine_connections_used")).isZero();
    }
  }

  @Test
  void aSlowReaderHoldsNeitherAThreadNorAConnection() throws Exception {
    try (Served server = Served.start(DorisGraph.open(folder), Map.of("gremlinPool", 1));
        RawSocket slow = new RawSocket(server.uri)) {
      server.ask(Served.CLIQUE);
      slow.upgrade();
      slow.submit("g.V().out().out().path()");
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> server.metric("dorisgraph_requests_seconds_count") == 2);

      assertThat(server.ask("g.V().count()")).containsExactly(40L);
      assertThat(server.metric("dorisgraph_engine_connections_used")).isZero();
      int paths = 0;
      for (int status = 206; status == 206; ) {
        JsonNode message = slow.receive();
        status = message.at("/status/code").asInt();
        paths += message.at("/result/data/@value").size();
      }
      assertThat(paths).isEqualTo(40 * 39 * 39);
    }
  }

  @Test
  void noHalfOfATransactionIsCommitted() throws Exception {
    try (Served server = Served.start(DorisGraph.open(folder), Map.of())) {
      Client session = server.connect().connect("one");
      ask(session, "g.addV('kept')");
      assertThatThrownBy(() -> ask(session, "g.V().otu()"))
          .hasMessageContaining("INVALID_ARGUMENT");
      ask(session, "g.tx().commit()");

      ask(session, "g.addV('lost')");
      assertThatThrownBy(() -> ask(session, "g.addV('half').fail('stop')"))
          .hasMessageContaining("stop");
      assertThatThrownBy(() -> ask(session, "g.addV('later')")).hasMessageContaining("rolled back");
      assertThatThrownBy(() -> ask(session, "g.tx().commit()")).hasMessageContaining("rolled back");

      assertThatThrownBy(() -> ask(session, "g.tx().commit()")).hasMessageContaining("rolled back");

      Client managed = server.connect().connect("managed", true);
      assertThatThrownBy(
              () -> ask(managed, "g.withSideEffect('x', null).addV('half').fail('stop')"))
          .hasMessageContaining("stop");
      ask(managed, "g.V().property('seen', true)");

      ask(session, "g.addV('before the break')");
      session.close();
      await().until(() -> server.metric("dorisgraph_transactions_open") == 0);
      Client again = server.connect().connect("one");
      assertThatThrownBy(() -> ask(again, "g.addV('after the break')"))
          .hasMessageContaining("connection was closed");

      assertThat(server.ask("g.V().label()")).containsExactly("kept");
    }
  }

  @Test
  @Tag("process")
  void theSlowLogShowsTheStatementsOfARequestsCommit() throws Exception {
    Files.writeString(folder.resolve("slow.yaml"), "slowQueryTime: 1");
    try (ServerProcess server = ServerProcess.start(folder, List.of(), "--config", "slow.yaml")) {
      server.ask("g.addV('slow')");

      assertThat(server.log().lines())
          .anyMatch(line -> line.matches(".*Slow query.*addV.*INSERT INTO \\W*entity_common.*"));
    }
  }

  @Test
  @Tag("process")
  void whenToldToStopItAnswersWhatIsRunningAndLogsWhatWasSlow() throws Exception {
    Files.writeString(folder.resolve("quick.yaml"), "stopTimeout: 4000\nslowQueryTime: 300");
    try (ServerProcess server = ServerProcess.start(folder, List.of(), "--config", "quick.yaml")) {
      server.ask(Served.CLIQUE);
      Client session = server.connect().connect("one");
      ask(session, "g.addV('late')");
      CompletableFuture<?> timed =
          server.start(Served.ENDLESS_SQL.replace("g.", "g.with('evaluationTimeout', 2000)."));
      CompletableFuture<?> endless = server.start("g.inject(1).repeat(identity())");
      await().until(() -> server.metric("dorisgraph_queries_running") == 2);

      server.process.toHandle().destroy();

      await().until(() -> server.get("/health/ready").statusCode() == 503);
      assertThat(server.get("/health/live").statusCode()).isEqualTo(200);
      assertThat(server.post("g.V()").body()).contains("ENGINE_UNAVAILABLE", "stopping");
      ask(session, "g.tx().commit()");
      assertThatThrownBy(timed::join).hasMessageContaining("2000 ms");
      assertThatThrownBy(endless::join).hasMessageContaining("CANCELLED");
      server.process.waitFor();
      assertThat(server.log().lines())
          .anyMatch(
              line -> line.matches(".*Slow query.*LIMIT_EXCEEDED.*simplePath.*entity_edge.*"));
    }
    assertThat(folder.resolve("dorisgraph-data/graph.duckdb.wal")).doesNotExist();
    try (DorisGraph graph = DorisGraph.open(folder.resolve("dorisgraph-data"))) {
      assertThat(graph.traversal().V().hasLabel("late").toList()).hasSize(1);
    }
  }

  private static Map<?, ?> awaitStatement(Served server) {
    await().until(() -> server.metric("dorisgraph_engine_connections_used") == 1);
    return (Map<?, ?>)
        await()
            .until(
                () -> server.ask("g.call('dorisgraph.query.list').where(select('sql'))"),
                all -> all.size() == 1)
            .get(0);
  }

  private static void awaitRest(Served server) {
    await()
        .until(
            () ->
                server.metric("dorisgraph_queries")
                        + server.metric("dorisgraph_engine_connections_used")
                    == 0);
  }
}
