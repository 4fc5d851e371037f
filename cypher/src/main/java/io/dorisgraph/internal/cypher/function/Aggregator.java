package io.dorisgraph.internal.cypher.function;

import org.jspecify.annotations.Nullable;

/** Reduces the values of one group. It is given no nulls. */
public interface Aggregator {
  /** Takes a value that so many rows have, and the function's second argument if it has one. */
  void add(Object value, long times, @Nullable Object option);

  @Nullable Object result();
}
