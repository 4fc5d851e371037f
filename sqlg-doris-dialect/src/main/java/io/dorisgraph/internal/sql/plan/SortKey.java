package io.dorisgraph.internal.sql.plan;

import java.util.List;
import java.util.stream.Stream;

/** One key of an order. Where it is NULL, an earlier key has already told the rows apart. */
public record SortKey(Expr value, boolean descending) {
  public static SortKey ascending(Expr value) {
    return new SortKey(value, false);
  }

  public static Stream<Column> columns(List<SortKey> order) {
    return order.stream().flatMap(key -> key.value().columns());
  }
}
