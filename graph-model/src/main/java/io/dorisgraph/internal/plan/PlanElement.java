package io.dorisgraph.internal.plan;

import java.util.Set;

/**
 * A record that is part of a graph plan. {@link Trees} finds its children among its components, so
 * a new kind of element needs no code to be walked, rewritten or printed.
 */
public interface PlanElement {
  /** The variables that this element itself reads or sets, not counting those of its children. */
  default Set<String> variables() {
    return Set.of();
  }

  /**
   * Whether this element itself needs more of a row's past than the last object of each variable.
   */
  default boolean readsOwnPath() {
    return false;
  }
}
