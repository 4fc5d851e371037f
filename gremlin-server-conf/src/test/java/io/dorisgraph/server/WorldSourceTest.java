package io.dorisgraph.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.DorisServices;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.driver.remote.DriverRemoteConnection;
import org.apache.tinkerpop.gremlin.process.traversal.AnonymousTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A connection that names its world in its traversal source. */
@Timeout(120)
class WorldSourceTest {
  private static final String FORK = "scenario/a@b";

  @TempDir Path folder;

  @Test
  void aTransactionStaysInThatWorld() throws Exception {
    try (Served server = Served.start(forked(), Map.of())) {
      GraphTraversalSource g = source(server, "g@" + FORK);
      Transaction transaction = g.tx();
      transaction.<GraphTraversalSource>begin().V().drop().iterate();
      transaction.commit();

      assertThat(g.V().count().next()).isZero();
      assertThat(g.with("world", "main").V().count().next()).isOne();
      assertThat(server.ask("g.V().id()")).containsExactly("bolt");
      assertThat(server.get("/metrics").body()).doesNotContain("scenario");
    }
  }

  @Test
  void itCountsAsNamingAWorldAlsoOverHttp() throws Exception {
    forked().close();
    Map<String, ?> settings =
        Map.of(DorisGraph.DATA, folder.toString(), DorisGraph.WORLD_REQUIRED, true);
    try (Served server = Served.start(DorisGraph.open(new MapConfiguration(settings)), Map.of())) {
      assertThat(server.get("/gremlin?gremlin=g.V().id()&aliases.g=g@" + FORK).body())
          .contains("bolt");
      assertThat(server.get("/gremlin?gremlin=g.V().id()").body())
          .contains("WORLD_CONTEXT_REQUIRED");
    }
  }

  @Test
  void whatWouldGoToAnotherWorldIsRefused() throws Exception {
    try (Served server = Served.start(forked(), Map.of())) {
      for (String unknown : List.of("g@scenario/b", "g@")) {
        assertThatThrownBy(() -> source(server, unknown).V().drop().iterate())
            .hasMessageMatching("(?s).*(WORLD_NOT_FOUND|INVALID_ARGUMENT).*");
      }
      assertThatThrownBy(() -> source(server, "h@main").V().drop().iterate())
          .hasMessageContaining("no traversal source");
      assertThatThrownBy(() -> source(server, "g").V().with("world", FORK).drop().iterate())
          .hasMessageContaining("g.with('world'");

      // Drivers in other languages let with() follow any step.
      GraphTraversal<?, ?> dropping = source(server, "g").V().drop();
      dropping.asAdmin().getBytecode().addStep("with", "world", FORK);
      assertThatThrownBy(dropping::iterate).hasMessageContaining("g.with('world'");

      assertThat(server.ask("g.V().id()")).containsExactly("bolt");
    }
  }

  private DorisGraph forked() {
    DorisGraph graph = DorisGraph.open(folder);
    graph.addVertex(T.id, "bolt");
    graph.tx().commit();
    DorisServices.fork(FORK).on(graph.traversal()).iterate();
    graph.tx().commit();
    return graph;
  }

  private static GraphTraversalSource source(Served server, String name) {
    return AnonymousTraversalSource.traversal()
        .with(DriverRemoteConnection.using(server.connect(), name));
  }
}
