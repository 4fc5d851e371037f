package io.dorisgraph.internal.executor;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import io.dorisgraph.internal.executor.runtime.Execution;
import io.dorisgraph.internal.plan.Expression;
import java.util.List;

/**
 * Whether rows have an order that Gremlin defines.
 *
 * @param idLists those of the scans so far. Each gives an order if it has several ids, which only a
 *     run knows.
 */
record RowOrder(boolean isCertain, List<Expression> idLists) {
  static final RowOrder FREE = new RowOrder(false, List.of());
  static final RowOrder DEFINED = new RowOrder(true, List.of());

  /** Whether it is free whatever the arguments. */
  boolean isFree() {
    return !isCertain && idLists.isEmpty();
  }

  boolean isDefinedIn(Execution execution) {
    for (Expression ids : idLists) {
      if (((List<?>) requireNonNull(execution.argument(ids))).size() > 1) {
        return true;
      }
    }
    return isCertain;
  }

  RowOrder after(Expression ids) {
    return new RowOrder(
        isCertain, ImmutableList.<Expression>builder().addAll(idLists).add(ids).build());
  }
}
