package io.dorisgraph.benchmarks;

import com.google.common.base.Stopwatch;
import io.dorisgraph.benchmarks.graphs.Dataset;
import io.dorisgraph.benchmarks.graphs.Draws;
import io.dorisgraph.benchmarks.graphs.Workload;
import io.dorisgraph.benchmarks.peers.Contender;
import io.dorisgraph.benchmarks.peers.IndexBuild;
import io.dorisgraph.benchmarks.peers.Peer;
import io.dorisgraph.internal.graphindex.GraphIndex;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.openjdk.jmh.runner.RunnerException;

/**
 * Times the first read of each kind on a graph that has just been opened, and then the index's
 * build.
 */
record BuildTrial(Assignment entrant, Dataset dataset, Draws draws) {
  static final String MEGABYTES = "The whole index, MB";

  void run(List<Workload> reads) throws Exception {
    Set<Workload.Kind> timed = EnumSet.of(Workload.Kind.OTHER);
    for (Workload read : reads) {
      if (timed.add(read.kind())) {
        first(read);
      }
    }
    if (entrant.peer() == Peer.DORISGRAPH) {
      build(reads);
    }
  }

  private void first(Workload read) throws Exception {
    try (Contender contender = entrant.peer().open(entrant.site(), dataset)) {
      Stopwatch watch = Stopwatch.createStarted();
      List<?> results = contender.run(read, draws.measured(read).get(0));
      entrant
          .figures()
          .add(
              "First query: " + read.name(),
              new Figure(
                  watch.elapsed().toNanos() / 1e6,
                  Figure.Outcome.MEASURED,
                  List.of(),
                  List.of(Answers.digest(results, read.ordered()))));
    }
  }

  private void build(List<Workload> reads) throws IOException, RunnerException {
    Figures figures = entrant.figures();
    try (IndexBuild index = new IndexBuild(entrant.site())) {
      double millis = Timed.once(index::adjacency);
      GraphIndex.Statistics adjacency = index.statistics();
      figures.add("Build the adjacency", millis);
      figures.add("Edges built a second", 1000 * (adjacency.edges() / millis));
      figures.add(
          "Bytes an edge, without ids and properties",
          (double) adjacency.adjacencyBytes() / adjacency.edges());
      Stopwatch watch = Stopwatch.createStarted();
      reads.forEach(read -> index.prepare(read, draws.warmUp(read)));
      figures.add("Build the rest, and run each read once", (double) watch.elapsed().toMillis());
      figures.add(MEGABYTES, index.statistics().bytes() / (double) (1 << 20));
    }
  }
}
