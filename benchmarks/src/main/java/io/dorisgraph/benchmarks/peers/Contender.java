package io.dorisgraph.benchmarks.peers;

import io.dorisgraph.benchmarks.graphs.Draw;
import io.dorisgraph.benchmarks.graphs.Workload;
import java.io.Closeable;
import java.util.List;

/** A system with the graph in it. */
public interface Contender extends Closeable {
  /** Runs one query as a transaction of its own, as a server would. */
  List<?> run(Workload workload, Draw draw);

  /** Waits until whatever the system builds in the background for such queries is there. */
  default void prepare(Workload workload, Draw draw) {}
}
