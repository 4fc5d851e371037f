package io.dorisgraph.internal.executor.runtime;

import io.dorisgraph.internal.graphindex.EdgeTable;
import org.jspecify.annotations.Nullable;

/**
 * An edge as an object of a row.
 *
 * @param from the vertex from which a hop has reached it, which is no part of its identity
 */
public record EdgeRef(EdgeTable table, int number, int from) {
  public int source() {
    return table.source(number);
  }

  public int target() {
    return table.target(number);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof EdgeRef edge && edge.table == table && edge.number == number;
  }

  @Override
  public int hashCode() {
    return 31 * table.label().hashCode() + number;
  }
}
