package io.dorisgraph.internal.cypher.graph;

import io.dorisgraph.internal.cypher.value.CypherNode;
import io.dorisgraph.internal.plan.Direction;
import io.dorisgraph.internal.plan.GraphQuery;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One world, as one query sees it. */
public interface CypherGraph {
  /** As of now, with the query's own writes. */
  Statistics statistics();

  Cursor<CypherNode> nodes();

  /** Takes no types for any. A loop is met once, whatever the direction. */
  Hop hop(Direction direction, Set<String> types);

  /**
   * Runs a graph plan that was made for these statistics.
   *
   * @return null if the executor declines it
   */
  @Nullable Cursor<PlanRow> read(GraphQuery query, PlanRow.Form form, Statistics statistics);

  GraphWriter writer();
}
