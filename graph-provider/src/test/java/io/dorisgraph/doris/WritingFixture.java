package io.dorisgraph.doris;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.Oracle;
import io.dorisgraph.internal.row.Writers;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.standin.StandIn;
import io.dorisgraph.standin.TestDatabase;
import io.dorisgraph.standin.sql.Cluster;
import io.dorisgraph.standin.sql.Release;
import java.sql.SQLException;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;

/** An empty database, on a stand-in that the test can set up before there are any tables. */
@Tag("server")
abstract class WritingFixture {
  private static StandIn doris;

  final Cluster cluster = doris.cluster;
  final TestDatabase database = doris.newDatabase();
  final Configuration settings = Clusters.settings(database.url());
  DorisGraph graph;
  GraphTraversalSource g;

  @BeforeAll
  static void start() {
    doris = new StandIn(1, null);
  }

  @AfterAll
  static void stop() throws SQLException {
    doris.close();
  }

  @AfterEach
  void close() {
    if (graph != null) {
      graph.close();
    }
    cluster.play(Release.V4_1);
    cluster.listener = sql -> {};
    Stream.of(cluster.mishaps, cluster.atBegin, cluster.failingInserts, cluster.filteringInserts)
        .forEach(Queue::clear);
  }

  void init() {
    init(null);
  }

  void init(Writers writers) {
    Clusters.initialize(database.url(), writers);
  }

  /** Opens the graph, as a new process would. */
  void open() {
    if (graph != null) {
      graph.close();
    }
    graph = DorisGraph.open(settings);
    g = graph.traversal();
  }

  void commit(String script) {
    Oracle.answers(g, script);
    graph.tx().commit();
  }

  Store store() {
    return Database.of(graph).store();
  }

  long count(String table) {
    return Long.parseLong(database.execute("SELECT COUNT(*) FROM " + table).get(0));
  }

  List<String> tables() {
    return database.execute(
        "SELECT DISTINCT table_name FROM information_schema.columns WHERE table_schema = '"
            + database.name()
            + "'");
  }
}
