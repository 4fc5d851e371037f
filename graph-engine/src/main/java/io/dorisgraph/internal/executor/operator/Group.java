package io.dorisgraph.internal.executor.operator;

import io.dorisgraph.internal.executor.function.Evaluator;
import io.dorisgraph.internal.executor.function.Subplan;
import io.dorisgraph.internal.executor.runtime.Execution;
import io.dorisgraph.internal.executor.runtime.Operator;
import io.dorisgraph.internal.executor.runtime.Pipe;
import io.dorisgraph.internal.executor.runtime.Retreat;
import io.dorisgraph.internal.executor.runtime.RowBuffer;
import io.dorisgraph.internal.executor.runtime.Sink;
import io.dorisgraph.internal.executor.runtime.Trail;
import io.dorisgraph.internal.graphindex.Cell;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sorts rows into groups, and runs a plan on each.
 *
 * @param omitsEmpty whether a group for which the plan has no result is left out. If not, what
 *     becomes of it is up to TinkerPop.
 */
public record Group(Evaluator.Factory key, Operator value, boolean omitsEmpty) implements Operator {
  @Override
  public Sink open(Execution execution, Sink next) {
    Evaluator keyOf = key.open(execution);
    Subplan reduction = new Subplan(value, execution);
    Map<@Nullable Object, RowBuffer> groups = new HashMap<>();
    return new Pipe(next) {
      @Override
      public boolean object(@Nullable Object object, Trail trail, long bulk) {
        Object name = keyOf.of(object, trail);
        return name == Cell.MISSING
            || groups
                .computeIfAbsent(name, unused -> new RowBuffer(execution))
                .object(object, trail, bulk);
      }

      @Override
      public void end() {
        Map<@Nullable Object, @Nullable Object> results = new HashMap<>();
        groups.forEach(
            (name, rows) -> {
              Object result = reduction.of(rows.take());
              execution.allocate(RowBuffer.ROW_BYTES);
              if (result != Cell.MISSING) {
                results.put(name, result);
              } else if (!omitsEmpty) {
                throw Retreat.unexpectedValue();
              }
            });
        groups.clear();
        next.object(results, Trail.EMPTY, 1);
        next.end();
      }
    };
  }
}
