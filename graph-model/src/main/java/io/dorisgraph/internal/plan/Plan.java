package io.dorisgraph.internal.plan;

import java.util.List;

/**
 * A chain of nodes, each of which takes the rows of the one before it. A plan within a node starts
 * from the rows of that node, and an empty one passes them on.
 */
public record Plan(List<Node> nodes) implements PlanElement {
  public static final Plan EMPTY = of();

  public Plan {
    nodes = List.copyOf(nodes);
  }

  public static Plan of(Node... nodes) {
    return new Plan(List.of(nodes));
  }

  /** The nodes from the first index up to, but not including, the second. */
  public Plan slice(int from, int to) {
    return new Plan(nodes.subList(from, to));
  }

  /** Whether any row's result depends on the other rows that this plan is given. */
  public boolean hasBarrier() {
    return nodes.stream()
        .anyMatch(node -> node.isBarrier() || node.branches().stream().anyMatch(Plan::hasBarrier));
  }

  /** Whether anything within it reads a row's path. */
  public boolean readsPath() {
    return Trees.descendants(this).stream().anyMatch(PlanElement::readsOwnPath);
  }
}
