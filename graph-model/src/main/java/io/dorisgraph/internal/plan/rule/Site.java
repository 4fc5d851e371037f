package io.dorisgraph.internal.plan.rule;

import io.dorisgraph.internal.plan.Arguments;
import io.dorisgraph.internal.plan.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node, with its place in the query.
 *
 * @param nodes those of its plan
 * @param onlyTested whether all that matters of that plan is if it has a result
 * @param parent the node that holds that plan, or null at the top
 * @param keepsPaths whether the rows' paths are read, within the query or after it
 */
record Site(
    List<Node> nodes,
    int index,
    boolean onlyTested,
    @Nullable Site parent,
    Arguments arguments,
    boolean keepsPaths) {
  Node node() {
    return nodes.get(index);
  }

  /** The nodes after this one. */
  List<Node> following() {
    return nodes.subList(index + 1, nodes.size());
  }

  Site at(List<Node> otherNodes, int otherIndex) {
    return new Site(otherNodes, otherIndex, onlyTested, parent, arguments, keepsPaths);
  }
}
