package io.dorisgraph.benchmarks.peers;

import io.dorisgraph.benchmarks.graphs.Dialect;
import io.dorisgraph.benchmarks.graphs.Draw;
import io.dorisgraph.benchmarks.graphs.Query;
import io.dorisgraph.benchmarks.graphs.Source;
import io.dorisgraph.benchmarks.graphs.Workload;
import java.io.IOException;
import java.util.List;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.jspecify.annotations.Nullable;

/** A contender that is asked in Gremlin. */
record GremlinContender(
    Source source, Dialect dialect, boolean transactional, AutoCloseable resources)
    implements Contender {
  static GremlinContender of(Graph graph, Dialect dialect, @Nullable String idKey) {
    return new GremlinContender(
        new Source(graph.traversal(), idKey),
        dialect,
        graph.features().graph().supportsTransactions(),
        graph);
  }

  @Override
  public List<?> run(Workload workload, Draw draw) {
    List<?> results = ((Query.Gremlin) workload.query(dialect)).form().build(source, draw).toList();
    if (transactional) {
      source.g().getGraph().tx().commit();
    }
    return results;
  }

  @Override
  public void close() throws IOException {
    try {
      resources.close();
    } catch (Exception e) {
      throw new IOException(e);
    }
  }
}
