package io.dorisgraph.benchmarks.peers;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.benchmarks.graphs.Draw;
import io.dorisgraph.benchmarks.graphs.Workload;
import io.dorisgraph.internal.graphindex.GraphIndex;
import io.dorisgraph.internal.structure.Database;
import java.io.Closeable;
import java.io.IOException;

/** DorisGraph just after it has opened, so that its index can be built in steps. */
public final class IndexBuild implements Closeable {
  private final DorisGraph graph;
  private final Contender contender;

  public IndexBuild(Site site) {
    graph = DorisGraphs.graph(site);
    contender = new IndexedContender(DorisGraphs.contender(graph.traversal(), graph));
  }

  /** Waits for the edges of every label, in both directions. */
  public long adjacency() {
    return DorisGraphs.inMemory(graph.traversal()).V().both().dedup().count().next();
  }

  public void prepare(Workload workload, Draw draw) {
    contender.prepare(workload, draw);
  }

  public GraphIndex.Statistics statistics() {
    return Database.of(graph).graphIndex().statistics();
  }

  @Override
  public void close() throws IOException {
    contender.close();
  }
}
