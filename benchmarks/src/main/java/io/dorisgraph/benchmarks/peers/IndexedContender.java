package io.dorisgraph.benchmarks.peers;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.benchmarks.graphs.Dialect;
import io.dorisgraph.benchmarks.graphs.Draw;
import io.dorisgraph.benchmarks.graphs.Source;
import io.dorisgraph.benchmarks.graphs.Workload;
import java.io.IOException;
import java.util.List;

/**
 * DorisGraph with its default settings, once the parts of its index that a query needs are built.
 */
record IndexedContender(GremlinContender defaults) implements Contender {
  /** In SQL, there is nothing to wait for. */
  static Contender of(Site site, GremlinContender contender) {
    return site.settings().containsKey(DorisGraph.EXECUTOR)
        ? contender
        : new IndexedContender(contender);
  }

  @Override
  public List<?> run(Workload workload, Draw draw) {
    return defaults.run(workload, draw);
  }

  @Override
  public void prepare(Workload workload, Draw draw) {
    new GremlinContender(
            new Source(DorisGraphs.inMemory(defaults.source().g()), null),
            Dialect.DORISGRAPH,
            defaults.transactional(),
            () -> {})
        .run(workload, draw);
  }

  @Override
  public void close() throws IOException {
    defaults.close();
  }
}
