package io.dorisgraph.internal.lowering.shape;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Expr;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A map whose keys are known beforehand, as {@code project('a', 'b')} gives. */
public record MapShape(ImmutableMap<String, Part> members) implements Shape {

  @Override
  public Shape map(UnaryOperator<Shape> parts, UnaryOperator<Expr> values) {
    return new MapShape(
        ImmutableMap.copyOf(Maps.transformValues(members, member -> member.map(parts, values))));
  }

  @Override
  public Stream<Expr> identity() {
    return members.values().stream().flatMap(Part::identity);
  }

  @Override
  public Object read(Row row, ElementFactory elements) {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    members.forEach(
        (key, member) -> {
          if (row.holds(member.present())) {
            map.put(key, member.shape().read(row, elements));
          }
        });
    return map;
  }
}
