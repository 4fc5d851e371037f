package io.dorisgraph.internal.sql.plan;

import java.util.List;

/** A whole statement: the columns to return, and the order of the rows. */
public record Query(Relation relation, List<Column> outputs, List<SortKey> order) {
  public Query with(Relation rewritten) {
    return new Query(rewritten, outputs, order);
  }
}
