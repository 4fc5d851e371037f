package io.dorisgraph.internal.executor.operator;

import io.dorisgraph.internal.executor.runtime.Execution;
import io.dorisgraph.internal.executor.runtime.Operator;
import io.dorisgraph.internal.executor.runtime.Pipe;
import io.dorisgraph.internal.executor.runtime.Retreat;
import io.dorisgraph.internal.executor.runtime.Sink;
import io.dorisgraph.internal.executor.runtime.Trail;
import io.dorisgraph.internal.plan.Node;
import org.apache.tinkerpop.gremlin.util.NumberHelper;
import org.jspecify.annotations.Nullable;

/** {@code sum()}, {@code mean()}, {@code min()} and {@code max()}, with TinkerPop's arithmetic. */
public record Reduce(Node.Aggregate.Function function) implements Operator {
  @Override
  public Sink open(Execution execution, Sink next) {
    return new Pipe(next) {
      private @Nullable Object result;
      private long count;

      @Override
      public boolean object(@Nullable Object object, Trail trail, long bulk) {
        Object term = term(object, bulk);
        result = result == null ? term : combine(result, term);
        count = Math.addExact(count, bulk);
        return true;
      }

      @Override
      public void end() {
        if (result != null) {
          next.object(
              function == Node.Aggregate.Function.MEAN
                  ? NumberHelper.div((Number) result, count, true)
                  : result,
              Trail.EMPTY,
              1);
        }
        result = null;
        count = 0;
        next.end();
      }
    };
  }

  /** For other types, the result's type would depend on how rows happen to be merged. */
  private Object term(@Nullable Object value, long bulk) {
    boolean isNumber = value instanceof Integer || value instanceof Long || value instanceof Double;
    if (value == null || !(isNumber || (value instanceof String && !isSum()))) {
      throw Retreat.unexpectedValue();
    } else if (function == Node.Aggregate.Function.MEAN) {
      return NumberHelper.mul((Number) value, bulk);
    }
    return isSum() && bulk > 1
        ? NumberHelper.mul((Number) value, NumberHelper.coerceTo(bulk, ((Number) value).getClass()))
        : value;
  }

  private Object combine(Object one, Object other) {
    if (isSum()) {
      return NumberHelper.add((Number) one, (Number) other);
    }
    if (one instanceof String != other instanceof String) {
      throw Retreat.unexpectedValue();
    }
    return function == Node.Aggregate.Function.MIN
        ? NumberHelper.min((Comparable<?>) one, (Comparable<?>) other)
        : NumberHelper.max((Comparable<?>) one, (Comparable<?>) other);
  }

  private boolean isSum() {
    return function == Node.Aggregate.Function.SUM || function == Node.Aggregate.Function.MEAN;
  }
}
