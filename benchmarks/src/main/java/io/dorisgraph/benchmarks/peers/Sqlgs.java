package io.dorisgraph.benchmarks.peers;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.benchmarks.graphs.CsvGraph;
import io.dorisgraph.benchmarks.graphs.Source;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.sqlg.DorisSqlg;
import io.dorisgraph.testservers.Server;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.umlg.sqlg.structure.SqlgGraph;
import org.umlg.sqlg.structure.topology.IndexType;
import org.umlg.sqlg.structure.topology.VertexLabel;

/**
 * Sqlg on PostgreSQL, in batch mode and with an index on each key; and Sqlg on DorisGraph's tables.
 */
final class Sqlgs {
  private static final int BATCH = 100_000;

  private Sqlgs() {}

  static void load(Site site) throws IOException, SQLException {
    CsvGraph csv = new CsvGraph(site.csv());
    try (SqlgGraph graph = onPostgres(site)) {
      Map<String, Vertex> vertices = new HashMap<>();
      AtomicLong edges = new AtomicLong();
      graph.tx().normalBatchModeOn();
      csv.forEachVertex(
          vertex ->
              vertices.put(
                  vertex.id(),
                  graph.addVertex(
                      vertex.keyValues(T.label, vertex.label(), Source.ID_KEY, vertex.id()))));
      csv.forEachEdge(
          edge -> {
            if (edges.getAndIncrement() % BATCH == 0) {
              graph.tx().flush();
            }
            requireNonNull(vertices.get(edge.from()))
                .addEdge(edge.label(), vertices.get(edge.to()), edge.keyValues());
          });
      graph.tx().commit();
      for (VertexLabel label : graph.getTopology().getPublicSchema().getVertexLabels().values()) {
        label
            .getProperties()
            .forEach(
                (key, column) ->
                    label.ensureIndexExists(
                        key.equals(Source.ID_KEY) ? IndexType.UNIQUE : IndexType.NON_UNIQUE,
                        List.of(column)));
      }
      graph.tx().commit();
      try (Statement statement = graph.tx().getConnection().createStatement()) {
        statement.execute("ANALYZE");
      }
      graph.tx().commit();
    }
  }

  static SqlgGraph onPostgres(Site site) {
    return SqlgGraph.open(
        new MapConfiguration(
            new HashMap<>(
                Map.of(
                    "jdbc.url",
                    site.server().orElseThrow(),
                    "jdbc.username",
                    Server.USER,
                    "jdbc.password",
                    Server.PASSWORD))));
  }

  static SqlgGraph onOurTables(Site site) {
    Configuration settings = DorisGraphs.settings(site);
    settings.setProperty(StoreSettings.WORLD, site.name());
    return DorisSqlg.open(settings);
  }
}
