package io.dorisgraph.internal.language;

import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.jspecify.annotations.Nullable;

/** Follows a script, whose value does not show what a next() or an earlier statement has run. */
public interface StatementListener {
  StatementListener NONE = traversal -> {};

  /**
   * Told of each statement once those before it have run, and before it does.
   *
   * @param traversal null for a statement that has none, such as a commit
   */
  void before(Traversal.@Nullable Admin<?, ?> traversal);
}
