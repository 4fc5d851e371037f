package io.dorisgraph.internal.executor.function;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.executor.runtime.Elements;
import io.dorisgraph.internal.executor.runtime.Retreat;
import io.dorisgraph.internal.executor.runtime.RowBuffer;
import io.dorisgraph.internal.executor.runtime.Trail;
import io.dorisgraph.internal.executor.runtime.VertexRef;
import io.dorisgraph.internal.graphindex.Cell;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.MutablePath;
import org.apache.tinkerpop.gremlin.structure.Column;
import org.jspecify.annotations.Nullable;

/** The expressions that read a row's object, its variables and its path. */
public final class Evaluators {
  public static final Evaluator.Factory CURRENT = execution -> (current, trail) -> current;
  public static final Evaluator.Factory ID =
      execution -> (current, trail) -> Elements.id(execution.snapshot(), current);
  public static final Evaluator.Factory LABEL =
      execution -> (current, trail) -> Elements.label(execution.snapshot(), current);

  private Evaluators() {}

  public static Evaluator.Factory property(String key) {
    return execution -> {
      KeyReader reader = new KeyReader(execution.snapshot(), key);
      return (current, trail) -> {
        if (current instanceof VertexRef || !(current instanceof Map<?, ?> map)) {
          return reader.single(current);
        }
        Object member = SmallMap.member(map, key);
        return member == Cell.MISSING ? null : member;
      };
    };
  }

  /** The first of an element's values under the key. */
  public static Evaluator.Factory firstValue(String key) {
    return execution -> {
      KeyReader reader = new KeyReader(execution.snapshot(), key);
      return (current, trail) ->
          reader.cell(current) == Cell.IN_ROW
              ? reader.fromRow(current).get(0).value()
              : reader.single(current);
    };
  }

  /** The object that a name stands for, before any by(). */
  public static Evaluator.Factory variable(
      String name, Evaluator.@Nullable Factory global, boolean required) {
    return execution -> {
      Evaluator ofQuery = global == null ? null : global.open(execution);
      return (current, trail) -> {
        Object found =
            !(current instanceof VertexRef) && current instanceof Map<?, ?> map
                ? SmallMap.member(map, name)
                : Cell.MISSING;
        if (found == Cell.MISSING) {
          found = ofQuery == null ? trail.get(name) : ofQuery.of(current, trail);
        }
        if (found == Cell.MISSING && required) {
          throw Retreat.unexpectedValue();
        }
        return found;
      };
    };
  }

  /** Computes the second expression for a new row at the value of the first. */
  public static Evaluator.Factory by(
      Evaluator.Factory object, Evaluator.Factory by, boolean keepsPaths) {
    return execution -> {
      Evaluator first = object.open(execution);
      Evaluator second = by.open(execution);
      return (current, trail) -> {
        Object found = first.of(current, trail);
        if (found == null) {
          throw Retreat.unexpectedValue();
        }
        return found == Cell.MISSING
            ? found
            : second.of(found, keepsPaths ? Trail.EMPTY.movedTo(found) : Trail.EMPTY);
      };
    };
  }

  /** A map of those members that have a value. If it needs all, it is missing unless they have. */
  public static Evaluator.Factory map(
      List<String> keys, List<Evaluator.Factory> members, boolean needsAll) {
    String[] names = keys.toArray(String[]::new);
    return execution -> {
      Evaluator[] evaluators = Evaluator.openAll(members, execution);
      return (current, trail) -> {
        @Nullable Object[] values = new Object[names.length];
        for (int i = 0; i < values.length; i++) {
          values[i] = evaluators[i].of(current, trail);
          if (needsAll && values[i] == Cell.MISSING) {
            return Cell.MISSING;
          }
        }
        return new SmallMap(names, values);
      };
    };
  }

  /**
   * The path from a label on, or all of it, with each object replaced by the value of a by(), if
   * there are any.
   */
  public static Evaluator.Factory path(@Nullable String from, List<Evaluator.Factory> by) {
    return execution -> {
      Evaluator[] ring = Evaluator.openAll(by, execution);
      return (current, trail) -> {
        Path path = MutablePath.make();
        List<Trail.Stop> stops = trail.stops(true);
        int later =
            from == null
                ? stops.size() - 1
                : Iterables.indexOf(Lists.reverse(stops), stop -> stop.labels().contains(from));
        if (later < 0) {
          throw Retreat.unexpectedValue();
        }
        for (Trail.Stop stop : stops.subList(stops.size() - 1 - later, stops.size())) {
          Object value =
              ring.length == 0
                  ? stop.object()
                  : ring[path.size() % ring.length].of(
                      stop.object(), Trail.EMPTY.movedTo(stop.object()));
          if (value == Cell.MISSING) {
            return value;
          }
          path.extend(value, stop.labels());
        }
        execution.allocate((long) RowBuffer.ROW_BYTES * path.size());
        return path;
      };
    };
  }

  public static Evaluator.Factory column(boolean keys) {
    return execution ->
        (current, trail) -> {
          if (!(current instanceof Map || current instanceof Map.Entry)) {
            throw Retreat.unexpectedValue();
          }
          return (keys ? Column.keys : Column.values).apply(current);
        };
  }
}
