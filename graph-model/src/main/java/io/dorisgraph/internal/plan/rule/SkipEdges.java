package io.dorisgraph.internal.plan.rule;

import com.google.common.collect.ImmutableSet;
import io.dorisgraph.internal.plan.Condition;
import io.dorisgraph.internal.plan.Direction;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.row.Entity;
import java.util.List;
import java.util.Optional;

/**
 * Merges a hop to edges with the step to their far vertices, if the edges are only filtered or
 * counted.
 *
 * <pre>
 * Expand(out, to edge), Filter(a), Endpoint(target)  ->  Expand(out, edgeFilters: a, to vertex)
 * Expand(out, to edge), Aggregate(count)             ->  Expand(out, to vertex), Aggregate(count)
 * </pre>
 */
final class SkipEdges implements Rule {
  private static final Node COUNT = new Node.Aggregate(Node.Aggregate.Function.COUNT);

  @Override
  public Optional<Replacement> apply(Site site) {
    if (!(site.node() instanceof Node.Expand hop)
        || hop.target() != Entity.EDGE
        || site.keepsPaths()) {
      return Optional.empty();
    }
    List<Node> following = site.following();
    List<Condition> filters =
        following.stream()
            .takeWhile(SkipEdges::readsOnlyTheEdge)
            .map(node -> ((Node.Filter) node).condition())
            .toList();
    Node merged =
        new Node.Expand(hop.direction(), hop.labels(), ImmutableSet.copyOf(filters), Entity.VERTEX);
    if (filters.size() == following.size()) {
      return site.onlyTested() ? Replacement.of(1 + filters.size(), merged) : Optional.empty();
    }
    Node next = following.get(filters.size());
    if (next.equals(COUNT)) {
      return Replacement.of(1 + filters.size(), merged);
    }
    return next instanceof Node.Endpoint end && isFar(end.side(), hop.direction())
        ? Replacement.of(2 + filters.size(), merged)
        : Optional.empty();
  }

  private static boolean readsOnlyTheEdge(Node node) {
    return node instanceof Node.Filter filter
        && (filter.condition() instanceof Condition.HasKey
            || (filter.condition() instanceof Condition.Test test
                && !test.subject().equals(Expression.CURRENT)));
  }

  private static boolean isFar(Node.Endpoint.Side side, Direction direction) {
    return switch (side) {
      case OTHER -> true;
      case TARGET -> direction == Direction.OUT;
      case SOURCE -> direction == Direction.IN;
      case BOTH -> false;
    };
  }
}
