package io.dorisgraph.benchmarks;

import io.dorisgraph.benchmarks.graphs.Workload;
import io.dorisgraph.benchmarks.peers.Contender;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Results as a text that does not depend on their order. */
final class Answers {
  private Answers() {}

  /** Runs a workload once from each of its starts. */
  static List<List<?>> pass(Contender contender, Workload workload, List<String> starts) {
    List<List<?>> results = new ArrayList<>(workload.turns());
    for (int turn = 0; turn < workload.turns(); turn++) {
      results.add(contender.run(workload, starts.subList(turn, starts.size())));
    }
    return results;
  }

  static String text(List<List<?>> pass) {
    return pass.stream()
        .map(
            results ->
                results.stream()
                    .map(
                        result ->
                            (result instanceof Map<?, ?> map ? new TreeMap<>(map) : result)
                                .toString())
                    .sorted()
                    .toList())
        .toList()
        .toString();
  }
}
