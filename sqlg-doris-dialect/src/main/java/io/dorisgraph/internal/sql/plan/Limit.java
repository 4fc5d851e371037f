package io.dorisgraph.internal.sql.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** The rows at positions from {@code start} up to, but not including, {@code end} in an order. */
public record Limit(Relation input, List<SortKey> order, long start, long end) implements Relation {
  /** The end of a range that has none. */
  public static final long OPEN = Long.MAX_VALUE;

  @Override
  public List<Column> columns() {
    return input.columns();
  }

  @Override
  public Relation mapInputs(UnaryOperator<Relation> function) {
    return new Limit(function.apply(input), order, start, end);
  }
}
