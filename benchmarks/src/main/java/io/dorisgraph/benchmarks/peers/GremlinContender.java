package io.dorisgraph.benchmarks.peers;

import io.dorisgraph.benchmarks.graphs.Source;
import io.dorisgraph.benchmarks.graphs.Workload;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.jspecify.annotations.Nullable;

/** A contender that is asked in Gremlin. */
record GremlinContender(Source source, boolean transactional, AutoCloseable resources)
    implements Contender {
  /** The property in which a peer that makes its own ids keeps the dataset's. */
  static final String ID_KEY = "uid";

  static GremlinContender of(Graph graph, @Nullable String idKey) {
    return new GremlinContender(
        new Source(graph.traversal(), idKey, false),
        graph.features().graph().supportsTransactions(),
        graph);
  }

  /** Each request is a transaction of its own, as it is on a server. */
  @Override
  public List<?> run(Workload workload, List<String> starts) {
    List<?> results = workload.form().build(source, starts).toList();
    end();
    return results;
  }

  @Override
  public void write(Function<Source, Traversal<?, ?>> traversal) {
    traversal.apply(source).next();
    end();
  }

  @Override
  public void close() throws IOException {
    try {
      resources.close();
    } catch (Exception e) {
      throw new IOException(e);
    }
  }

  private void end() {
    if (transactional) {
      source.g().getGraph().tx().commit();
    }
  }
}
