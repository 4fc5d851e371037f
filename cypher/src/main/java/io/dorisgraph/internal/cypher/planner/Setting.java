package io.dorisgraph.internal.cypher.planner;

import io.dorisgraph.internal.cypher.graph.Statistics;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.runtime.Operand;
import java.util.Map;
import java.util.Set;

/**
 * All that the plan for a pattern depends on.
 *
 * @param operands what is known of each value that is the same for all its rows; of a list, of its
 *     members
 */
record Setting(Statistics statistics, Map<Term, Set<Operand>> operands, Reach reach) {
  /** How much goes into graph plans. Where the executor declines one, the next is tried. */
  enum Reach {
    ALL,
    STRUCTURE,
    NOTHING
  }

  Setting weaker() {
    return new Setting(statistics, operands, reach == Reach.ALL ? Reach.STRUCTURE : Reach.NOTHING);
  }
}
