package io.dorisgraph.suites;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.TreeMultiset;
import io.dorisgraph.internal.gremlin.Explanation;
import io.dorisgraph.internal.gremlin.step.Steps;
import io.dorisgraph.internal.store.Store;
import java.util.ArrayList;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.Mutating;
import org.apache.tinkerpop.gremlin.process.traversal.step.ReadWriting;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;

/**
 * Counts the read-only traversals that have run wholly in SQL, and what kept the others from it.
 */
final class Coverage {
  private final Multiset<String> culprits = TreeMultiset.create();
  private final List<String> details = new ArrayList<>();
  private int reading;
  private int graphless;

  /** Takes a traversal that has run. */
  void add(String name, Traversal.Admin<?, ?> traversal, Store store) {
    List<Step<?, ?>> steps = Steps.of(traversal).stream().flatMap(Steps::within).toList();
    if (!traversal.isLocked()
        || steps.stream()
            .anyMatch(step -> step instanceof Mutating || step instanceof ReadWriting)) {
      return;
    } else if (steps.stream()
        .noneMatch(step -> step instanceof GraphStep || step instanceof VertexStep)) {
      graphless++;
      return;
    }
    reading++;
    Explanation.of(traversal, store.dialect()).fallbacks().stream()
        .findFirst()
        .ifPresent(
            fallback -> {
              culprits.add(fallback.culprit());
              details.add(fallback.culprit() + "\t" + name + "\t" + fallback.reason());
            });
  }

  int whollyInSql() {
    return reading - culprits.size();
  }

  double share() {
    return whollyInSql() / (double) reading;
  }

  String report() {
    return "%d of %d read-only traversals that read the graph ran wholly in SQL (%.1f%%). %d more never read it, and sent no statement.%n%n"
            .formatted(reading - culprits.size(), reading, 100 * share(), graphless)
        + Multisets.copyHighestCountFirst(culprits).entrySet().stream()
            .map(entry -> "%5d  %s%n".formatted(entry.getCount(), entry.getElement()))
            .collect(joining("", "The first step that fell back:\n", "\nEach of them:\n"))
        + details.stream().sorted().collect(joining("\n", "", "\n"));
  }
}
