package io.dorisgraph.internal.store.read;

import io.dorisgraph.internal.metadata.PathView;
import io.dorisgraph.internal.sql.plan.Column;
import java.util.List;

/**
 * A query as it is sent.
 *
 * @param stamped whether it also reports the last commit that bears on its plan
 * @param views those that it reads
 */
public record Statement(
    String world, String sql, List<Column> outputs, boolean stamped, List<PathView> views) {
  public Statement withSql(String other) {
    return new Statement(world, other, outputs, stamped, views);
  }
}
