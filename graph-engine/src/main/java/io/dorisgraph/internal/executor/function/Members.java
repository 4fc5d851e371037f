package io.dorisgraph.internal.executor.function;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.internal.executor.runtime.Operator;
import io.dorisgraph.internal.executor.runtime.Retreat;
import io.dorisgraph.internal.executor.runtime.RowBuffer;
import io.dorisgraph.internal.executor.runtime.Sink;
import io.dorisgraph.internal.executor.runtime.Trail;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.jspecify.annotations.Nullable;

/** The steps with the scope {@code local}, which run a barrier on the members of a collection. */
public final class Members {
  private Members() {}

  public static Evaluator.Factory count() {
    return execution ->
        (current, trail) -> {
          if (current instanceof Path path) {
            return (long) path.size();
          }
          return (long) (current instanceof Map<?, ?> map ? map.size() : of(current).size());
        };
  }

  /**
   * The members that a barrier keeps, in its order.
   *
   * @param givesSet whether the result for a collection is a set, and not a list
   * @param keepsMaps whether the result for a map is a map. If not, it retreats on one.
   */
  public static Evaluator.Factory rearranged(
      Operator barrier, Predicate<@Nullable Object> givesSet, boolean keepsMaps) {
    return execution -> {
      RowBuffer kept = new RowBuffer(execution);
      Sink start = barrier.open(execution, kept);
      return (current, trail) -> {
        if (current instanceof Map && !keepsMaps) {
          throw Retreat.unexpectedValue();
        }
        for (Object member : of(current)) {
          start.object(member, Trail.EMPTY, 1);
        }
        start.end();
        List<@Nullable Object> members = new ArrayList<>();
        kept.take().forEach(row -> members.add(row.object()));
        execution.allocate((long) Long.BYTES * members.size());
        if (!(current instanceof Map)) {
          return givesSet.test(current) ? new LinkedHashSet<>(members) : new ArrayList<>(members);
        }
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (Object member : members) {
          Map.Entry<?, ?> entry = (Map.Entry<?, ?>) requireNonNull(member);
          map.put(entry.getKey(), entry.getValue());
        }
        return map;
      };
    };
  }

  /**
   * TinkerPop's {@code order(local)} may fail on a key that is not Comparable, such as a vertex.
   */
  public static Evaluator.Factory sortKey(Evaluator.Factory key) {
    return execution -> {
      Evaluator evaluator = key.open(execution);
      return (current, trail) -> {
        Object value = evaluator.of(current, trail);
        if (value != null && !(value instanceof Comparable)) {
          throw Retreat.unexpectedValue();
        }
        return value;
      };
    };
  }

  private static Collection<?> of(@Nullable Object collection) {
    if (collection instanceof Map<?, ?> map) {
      return map.entrySet();
    } else if (collection instanceof Collection<?> members) {
      return members;
    }
    throw Retreat.unexpectedValue();
  }
}
