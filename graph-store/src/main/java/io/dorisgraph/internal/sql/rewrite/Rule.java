package io.dorisgraph.internal.sql.rewrite;

import io.dorisgraph.internal.sql.plan.Relation;
import io.dorisgraph.internal.sql.plan.Shared;
import java.util.HashMap;
import java.util.Map;

/** A rewrite of one node, whose inputs it has already been applied to. */
interface Rule {

  /** The replacement for the node, or the node itself. */
  Relation apply(Relation node);

  default Relation applyEverywhere(Relation root) {
    return applyBelow(root, new HashMap<>());
  }

  /** What is shared stays shared, so it is rewritten only once. */
  private Relation applyBelow(Relation node, Map<Shared, Relation> done) {
    Relation result = node instanceof Shared shared ? done.get(shared) : null;
    if (result == null) {
      result = apply(node.mapInputs(input -> applyBelow(input, done)));
      if (node instanceof Shared shared) {
        done.put(shared, result);
      }
    }
    return result;
  }
}
