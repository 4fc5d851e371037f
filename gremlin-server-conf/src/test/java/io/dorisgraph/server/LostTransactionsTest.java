package io.dorisgraph.server;

import static io.dorisgraph.server.Served.ask;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.internal.structure.Database;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A transaction whose first half is on another server, or has gone with one. */
@Timeout(180)
class LostTransactionsTest {
  @TempDir Path folder;

  @Test
  void aRestartFailsTheRestOfADriversTransaction() throws Exception {
    DorisGraphServer first = DorisGraphServer.start(DorisGraph.open(folder), Map.of("port", 0));
    try (Served clients = new Served(first.uri(), first)) {
      Transaction transaction = Served.source(clients.connect()).tx();
      GraphTraversalSource g = transaction.begin();
      g.addV("first").iterate();
      first.close();

      try (DorisGraph graph = DorisGraph.open(folder);
          var unused = DorisGraphServer.start(graph, Map.of("port", clients.uri.getPort()))) {
        // The driver fails by itself until it has connected again.
        await()
            .atMost(Duration.ofMinutes(1))
            .untilAsserted(
                () ->
                    assertThatThrownBy(() -> g.addV("second").iterate())
                        .hasMessageContaining("has stopped"));
        assertThatThrownBy(transaction::commit).hasStackTraceContaining("has stopped");
        assertThat(graph.traversal().V().toList()).isEmpty();
      }
    }
  }

  @Test
  @Tag("process")
  void aKillFailsItTooAndARollbackEndsIt() throws Exception {
    try (ServerProcess server = ServerProcess.start(folder, List.of())) {
      for (String session : List.of("goes on", "commits")) {
        ask(server.connect().connect(session), "g.addV('first')");
      }
      ask(server.connect().connect("reads"), "g.V().count()");
      server.stop();
    }
    try (Served server =
        Served.start(DorisGraph.open(folder.resolve("dorisgraph-data")), Map.of())) {
      assertIsLost(server.connect().connect("commits"), "g.tx().commit()");
      Client session = server.connect().connect("goes on");
      assertIsLost(session, "g.addV('second')");
      assertIsLost(session, "g.V()");

      ask(session, "g.tx().rollback()");
      for (Client fresh : List.of(session, server.connect().connect("reads"))) {
        ask(fresh, "g.addV('whole')");
        ask(fresh, "g.tx().commit()");
      }
      assertThat(server.ask("g.V().label()")).containsExactly("whole", "whole");
    }
  }

  @Test
  void aSecondServerRefusesTheRest() throws Exception {
    try (Databases databases = new Databases()) {
      Configuration settings =
          new MapConfiguration(databases.create(Databases.Engine.STAND_IN, folder, null));
      try (Served one = Served.start(DorisGraph.open(settings), Map.of());
          Served other = Served.start(DorisGraph.open(settings), Map.of())) {
        ask(one.connect().connect("moving"), "g.addV('first')");

        Client moved = other.connect().connect("moving");
        assertIsLost(moved, "g.addV('second')");
        assertIsLost(moved, "g.tx().commit()");
        assertThat(other.ask("g.V()")).isEmpty();
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void onlyOpenWritesHaveAMark(Databases.Engine engine) throws Exception {
    try (Databases databases = new Databases()) {
      DorisGraph graph = databases.open(engine, folder);
      Supplier<Map<String, Long>> marks =
          () -> Database.of(graph).store().positions().under("session");
      try (Served server = Served.start(graph, Map.of())) {
        server.ask("g.addV()");
        ask(server.connect().connect("managed", true), "g.addV()");
        Client session = server.connect().connect("one");
        ask(session, "g.V().count()");
        assertThat(marks.get()).isEmpty();

        for (String ending : List.of("g.tx().commit()", "g.tx().rollback()")) {
          ask(session, "g.addV()");
          Map<String, Long> first = marks.get();
          ask(session, "g.addV()");
          assertThat(marks.get()).hasSize(1).isEqualTo(first);
          ask(session, ending);
          await().until(marks::get, Map::isEmpty);
        }
      }
    }
  }

  private static void assertIsLost(Client session, String script) {
    assertThatThrownBy(() -> ask(session, script), script)
        .hasMessageContainingAll("CANCELLED", "has stopped, or is another one");
  }
}
