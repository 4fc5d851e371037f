package io.dorisgraph.internal.sql.plan;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.row.Field;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a path view, which belongs to one world. Each has the two ends that an edge has.
 *
 * @param bulk how many paths lead from the one end to the other
 */
public record ViewScan(
    String table, ImmutableMap<Column, Field> fields, Column bulk, @Nullable Seek seek)
    implements TableRead {
  /** The name of the bulk in the table. */
  public static final String BULK = "bulk";

  @Override
  public ViewScan reading(Map<Column, Field> otherFields) {
    return new ViewScan(table, ImmutableMap.copyOf(otherFields), bulk, seek);
  }

  @Override
  public ViewScan seeking(Seek key) {
    return new ViewScan(table, fields, bulk, key);
  }

  @Override
  public List<Column> columns() {
    return ImmutableList.<Column>builder().addAll(fields.keySet()).add(bulk).build();
  }
}
