package io.dorisgraph.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * A graph and a traversal of it.
 *
 * @param writes scripts, among which {@link #COMMIT}, {@link #FORK} and {@link #VIEW} may stand
 * @param ordered whether Gremlin defines the order within each list that the traversal gives
 */
record Case(List<String> writes, String source, Chain chain, boolean ordered) {
  static final String COMMIT = "g.tx().commit()";

  /** From here on, writes and traversals go to a fork. */
  static final String FORK = "fork";

  /** Is followed by the path of a view. */
  static final String VIEW = "view ";

  /** Takes a whole traversal, from which nothing can be left out. */
  static Case of(List<String> writes, String query) {
    return new Case(List.copyOf(writes), query, new Chain(List.of()), false);
  }

  String query() {
    return source + "." + chain;
  }

  /** A case that still has the property, and from which no step or write can be left out. */
  Case shrink(Predicate<Case> onSameGraph, Predicate<Case> onNewGraph) {
    Case small = withFewerSteps(onSameGraph);
    for (int size = writes.size() / 2; size > 0; size /= 2) {
      for (int end = small.writes.size(); end > 0; end -= size) {
        List<String> fewer = new ArrayList<>(small.writes);
        fewer.subList(Math.max(0, end - size), end).clear();
        Case candidate = new Case(fewer, source, small.chain, ordered);
        small = onNewGraph.test(candidate) ? candidate : small;
      }
    }
    return small;
  }

  private Case withFewerSteps(Predicate<Case> property) {
    // A flattened stream is lazy only if it is asked for its first match.
    return chain
        .smaller()
        .map(smaller -> new Case(writes, source, smaller, ordered))
        .filter(property)
        .findFirst()
        .map(smaller -> smaller.withFewerSteps(property))
        .orElse(this);
  }

  @Override
  public String toString() {
    return query() + "\nafter\n" + String.join("\n", writes);
  }
}
