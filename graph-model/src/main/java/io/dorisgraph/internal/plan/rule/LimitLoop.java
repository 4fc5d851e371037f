package io.dorisgraph.internal.plan.rule;

import io.dorisgraph.internal.plan.Node;
import java.util.List;
import java.util.Optional;

/**
 * Tells a loop that a limit takes its results as they come, so that it need not run to its end.
 *
 * <pre>
 * Loop(emit), Distinct, Limit  ->  Loop(emit, limited), Distinct, Limit
 * </pre>
 */
final class LimitLoop implements Rule {
  @Override
  public Optional<Replacement> apply(Site site) {
    return site.node() instanceof Node.Loop loop
            && loop.emit() != null
            && reachesLimit(site.following())
        ? Replacement.of(
            1,
            new Node.Loop(
                loop.name(), loop.body(), loop.until(), loop.emit(), loop.breadthFirst(), true))
        : Optional.empty();
  }

  private static boolean reachesLimit(List<Node> nodes) {
    return nodes.stream()
        .filter(node -> node.isBarrier() && !(node instanceof Node.Distinct))
        .findFirst()
        .filter(Node.Limit.class::isInstance)
        .isPresent();
  }
}
