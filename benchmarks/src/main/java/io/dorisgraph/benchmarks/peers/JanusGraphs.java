package io.dorisgraph.benchmarks.peers;

import io.dorisgraph.benchmarks.graphs.CsvGraph;
import io.dorisgraph.benchmarks.graphs.Source;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.janusgraph.core.JanusGraph;
import org.janusgraph.core.JanusGraphFactory;
import org.janusgraph.core.JanusGraphTransaction;
import org.janusgraph.core.PropertyKey;
import org.janusgraph.core.schema.JanusGraphManagement;

/** JanusGraph on BerkeleyDB, with its database cache on and a composite index on each key. */
final class JanusGraphs {
  private static final int BATCH = 20_000;

  private final JanusGraph graph;
  private final Map<String, Object> ids = new HashMap<>();
  private JanusGraphTransaction transaction;
  private int writes;

  private JanusGraphs(JanusGraph graph) {
    this.graph = graph;
    this.transaction = begin(graph);
  }

  static JanusGraph open(Site site) {
    return JanusGraphFactory.build()
        .set("storage.backend", "berkeleyje")
        .set("storage.directory", site.store(Peer.JANUSGRAPH).toString())
        .set("storage.berkeleyje.isolation-level", "READ_COMMITTED")
        .set("ids.block-size", 1_000_000)
        .set("cache.db-cache", true)
        .set("cache.db-cache-time", 0)
        .open();
  }

  static void load(Site site) throws IOException {
    CsvGraph csv = new CsvGraph(site.csv());
    try (JanusGraph graph = open(site)) {
      declare(graph.openManagement(), csv);
      JanusGraphs loader = new JanusGraphs(graph);
      csv.forEachVertex(loader::addVertex);
      csv.forEachEdge(loader::addEdge);
      loader.transaction.commit();
    }
  }

  /**
   * Batch loading makes no schema of its own. A range needs a search server, so numbers get no
   * index.
   */
  private static void declare(JanusGraphManagement schema, CsvGraph csv) throws IOException {
    Map<String, Class<?>> keys = new HashMap<>(Map.of(Source.ID_KEY, String.class));
    Consumer<CsvGraph.Item> noteKeys =
        item -> item.properties().forEach((key, value) -> keys.put(key, value.getClass()));
    Set<String> relations = new HashSet<>();
    csv.forEachEdge(noteKeys.andThen(edge -> relations.add(edge.label())));
    relations.forEach(label -> schema.makeEdgeLabel(label).make());
    Set<String> labels = new HashSet<>();
    csv.forEachVertex(noteKeys.andThen(vertex -> labels.add(vertex.label())));
    labels.forEach(label -> schema.makeVertexLabel(label).make());
    keys.forEach(
        (name, type) -> {
          PropertyKey key = schema.makePropertyKey(name).dataType(type).make();
          if (type == String.class) {
            schema.buildIndex("by_" + name, Vertex.class).addKey(key).buildCompositeIndex();
          }
        });
    schema.commit();
  }

  private static JanusGraphTransaction begin(JanusGraph graph) {
    return graph.buildTransaction().enableBatchLoading().start();
  }

  private void addVertex(CsvGraph.Item vertex) {
    ids.put(
        vertex.id(),
        next()
            .addVertex(vertex.keyValues(T.label, vertex.label(), Source.ID_KEY, vertex.id()))
            .id());
  }

  private void addEdge(CsvGraph.Item edge) {
    next()
        .getVertex(ids.get(edge.from()))
        .addEdge(edge.label(), transaction.getVertex(ids.get(edge.to())), edge.keyValues());
  }

  private JanusGraphTransaction next() {
    if (++writes % BATCH == 0) {
      transaction.commit();
      transaction = begin(graph);
    }
    return transaction;
  }
}
