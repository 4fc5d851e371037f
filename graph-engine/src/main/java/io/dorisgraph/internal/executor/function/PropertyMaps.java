package io.dorisgraph.internal.executor.function;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.executor.runtime.Elements;
import io.dorisgraph.internal.executor.runtime.Execution;
import io.dorisgraph.internal.executor.runtime.Retreat;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.End;
import io.dorisgraph.internal.value.Values;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/**
 * {@code valueMap()} and {@code elementMap()}. They read rows, which have the order of the keys.
 */
public final class PropertyMaps {
  private PropertyMaps() {}

  public static Evaluator.Factory of(Expression.PropertyMap wanted) {
    return execution ->
        (current, trail) -> read(wanted, Elements.row(execution.snapshot(), current), execution);
  }

  private static Map<Object, @Nullable Object> read(
      Expression.PropertyMap wanted, ElementRow row, Execution execution) {
    Map<Object, @Nullable Object> map = new LinkedHashMap<>();
    if (wanted.withId()) {
      map.put(T.id, row.id());
    }
    if (wanted.withLabel()) {
      map.put(T.label, row.label());
    }
    Expression.PropertyMap.Style style = wanted.style();
    if (style == Expression.PropertyMap.Style.WITH_ENDS && row instanceof EdgeRow edge) {
      map.put(Direction.IN, end(edge.target()));
      map.put(Direction.OUT, end(edge.source()));
    }
    row.attributes()
        .asMap()
        .forEach(
            (key, properties) -> {
              if (!wanted.keys().isEmpty() && !wanted.keys().contains(key)) {
                return;
              }
              Object value =
                  switch (style) {
                    case LISTS ->
                        row instanceof EdgeRow
                            ? properties.get(0).value()
                            : KeyReader.values(properties);
                    case FIRST_MEMBERS -> firstMember(properties.get(0).value(), row);
                    case WITH_ENDS -> properties.get(properties.size() - 1).value();
                  };
              map.put(key, value);
            });
    // A row is decoded anew for each map, so nothing of it is shared.
    execution.work(1 + row.attributes().document().length());
    execution.allocate(4L * row.attributes().document().length());
    return map;
  }

  private static Object firstMember(@Nullable Object value, ElementRow row) {
    if (value == null || (row instanceof EdgeRow && !Values.isImmutable(value))) {
      throw Retreat.unexpectedValue();
    }
    return value;
  }

  private static Map<Object, Object> end(End vertex) {
    return new LinkedHashMap<>(ImmutableMap.of(T.id, vertex.id(), T.label, vertex.label()));
  }
}
