package io.dorisgraph.internal.sql.rewrite;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Aggregate;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Extend;
import io.dorisgraph.internal.sql.plan.Frontier;
import io.dorisgraph.internal.sql.plan.Relation;

/**
 * Merges the traversers that are alike before they move on, so that the work of a hop follows the
 * number of vertices and not the number of paths.
 *
 * <pre>
 * Frontier(edges, by target_id)  ->  SELECT target_id, COUNT(*) AS bulk ... GROUP BY target_id
 * </pre>
 */
final class AggregateFrontier implements Rule {
  @Override
  public Relation apply(Relation node) {
    if (!(node instanceof Frontier frontier)) {
      return node;
    }
    Column merged = frontier.merged();
    // With no keys, a group would exist even where no row does; and Doris cannot group by a
    // VARIANT.
    if (frontier.carried().isEmpty()
        || frontier.carried().stream().anyMatch(column -> column.type() == SqlType.DOCUMENT)) {
      return merged == null
          ? frontier.input()
          : new Extend(frontier.input(), merged, frontier.bulk());
    }
    return new Aggregate(
        frontier.input(),
        frontier.carried(),
        merged == null ? ImmutableMap.of() : ImmutableMap.of(merged, Exprs.total(frontier.bulk())));
  }
}
