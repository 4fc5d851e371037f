package io.dorisgraph.internal.plan.rule;

import io.dorisgraph.internal.plan.Node;
import java.util.List;
import java.util.Optional;

/** Replaces some neighbouring nodes of a plan by others that give the same rows. */
interface Rule {
  /** What takes the place of so many nodes, of which the first is the one that was matched. */
  record Replacement(int length, List<Node> nodes) {
    static Optional<Replacement> of(int length, Node node) {
      return Optional.of(new Replacement(length, List.of(node)));
    }
  }

  /** Returns nothing if the rule does not apply at this node. */
  Optional<Replacement> apply(Site site);
}
