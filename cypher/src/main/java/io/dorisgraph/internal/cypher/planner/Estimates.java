package io.dorisgraph.internal.cypher.planner;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import io.dorisgraph.internal.cypher.function.ElementFunctions;
import io.dorisgraph.internal.cypher.graph.LabelSet;
import io.dorisgraph.internal.cypher.graph.Statistics;
import io.dorisgraph.internal.cypher.logical.QueryGraph;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.logical.Term.Slot;
import io.dorisgraph.internal.cypher.syntax.PatternPart;
import io.dorisgraph.internal.plan.Direction;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Guesses how many rows a step gives. The graph index has counts; in SQL, every graph is taken to
 * be of a usual shape.
 */
record Estimates(Statistics statistics, Map<Slot, LabelSet> labels) {
  private static final double USUAL_NODES = 1e7;
  private static final double USUAL_PER_LABEL = 1e6;
  private static final double USUAL_DEGREE = 10;
  private static final double USUAL_LIST = 20;

  /** A variable length counts as at most so many hops. */
  private static final int USUAL_DEPTH = 4;

  double nodes(Slot node) {
    return count(requireNonNull(labels.get(node)));
  }

  /** How many relationships or trails a node has. */
  double degree(QueryGraph.Relationship link, Slot from) {
    Direction direction = link.directionFrom(from);
    double edges =
        statistics.isIndexed()
            ? statistics.edges(link.types()).stream().mapToLong(Statistics.Edges::count).sum()
                / count(statistics.reached(link.types(), direction.opposite()))
            : USUAL_DEGREE;
    double one = direction == Direction.BOTH ? 2 * edges : edges;
    PatternPart.Length length = link.length();
    return length == null
        ? one
        : IntStream.rangeClosed(
                Math.min(length.min(), USUAL_DEPTH), Math.min(length.max(), USUAL_DEPTH))
            .mapToDouble(hops -> Math.pow(one, hops))
            .sum();
  }

  /** The share of those that lead to a node with the right labels, or else to one such node. */
  double arriving(QueryGraph.Relationship link, Slot from, boolean atOne) {
    Slot to = link.other(from);
    LabelSet ends = statistics.reached(link.types(), link.directionFrom(from));
    if (!statistics.isIndexed()) {
      return atOne ? 1 / USUAL_PER_LABEL : 1;
    }
    return (atOne
            ? 1
            : count(
                new LabelSet(
                    Sets.filter(ends.labels(), requireNonNull(labels.get(to))::contains), false)))
        / count(ends);
  }

  /** The share of the rows that pass a predicate. */
  double passing(Term predicate) {
    Comparison test = Comparison.of(predicate, labels.keySet());
    if (predicate instanceof Term.HasLabels
        || !predicate.argumentsOf("<>").isEmpty()
        || !predicate.argumentsOf(ElementFunctions.DISJOINT).isEmpty()) {
      return 1;
    } else if (test == null || !test.listsValues()) {
      return 0.4;
    }
    double values =
        test.key() == null
            ? nodes(test.element())
            : Math.min(
                nodes(test.element()),
                statistics.distinct().getOrDefault(test.key(), (long) USUAL_PER_LABEL / 10));
    return Math.min(0.4, length(test) / values);
  }

  /** How many values it asks for. */
  static double length(Comparison test) {
    return test.operator().equals("=")
        ? 1
        : test.operand().argumentsOf("[…]").isEmpty() ? USUAL_LIST : test.operand().parts().size();
  }

  private double count(LabelSet set) {
    if (!statistics.isIndexed()) {
      return set.isComplement() ? USUAL_NODES : USUAL_PER_LABEL;
    }
    return Math.max(
        1,
        set.labels().stream()
            .mapToLong(label -> statistics.labels().getOrDefault(label, 0L))
            .sum());
  }
}
