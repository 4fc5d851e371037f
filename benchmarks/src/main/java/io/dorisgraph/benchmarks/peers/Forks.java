package io.dorisgraph.benchmarks.peers;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.DorisServices;
import io.dorisgraph.benchmarks.graphs.Dataset;
import io.dorisgraph.benchmarks.graphs.PowerLawGraph;
import io.dorisgraph.benchmarks.graphs.Scenario;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/** DorisGraph's contenders in forks. Those of one site share its graph, since it has one folder. */
public final class Forks {
  static final int CROWD = 100;

  private static final Map<Site, DorisGraph> OPEN = new HashMap<>();

  private Forks() {}

  /** The last of a chain of forks, each of which has changed 1%; with none, the root. */
  static Contender chain(Site site, Dataset dataset, int depth) {
    GraphTraversalSource g = graph(site).traversal();
    for (int level = 1; level <= depth; level++) {
      g = fork(site, dataset, g, level, 100);
    }
    return contender(site, g);
  }

  /** The root, beside forks that have each changed a thousandth. */
  static Contender crowdedRoot(Site site, Dataset dataset) {
    GraphTraversalSource g = graph(site).traversal();
    IntStream.rangeClosed(1, CROWD).forEach(number -> fork(site, dataset, g, number, 1_000));
    return contender(site, g);
  }

  public static DorisGraph graph(Site site) {
    return OPEN.computeIfAbsent(site, unused -> DorisGraphs.graph(site));
  }

  @CanIgnoreReturnValue
  private static GraphTraversalSource fork(
      Site site, Dataset dataset, GraphTraversalSource parent, int number, int oneIn) {
    String name = "scenario/" + site.name() + "/" + number;
    Scenario scenario = new Scenario((PowerLawGraph) dataset);
    return DorisServices.listWorlds().on(parent).select("name").is(name).hasNext()
        ? parent.with("world", name)
        : scenario.fork(parent, name, scenario.graph().edges() / oneIn, number);
  }

  private static Contender contender(Site site, GraphTraversalSource g) {
    return IndexedContender.of(
        site,
        DorisGraphs.contender(
            g, () -> Optional.ofNullable(OPEN.remove(site)).ifPresent(DorisGraph::close)));
  }
}
