package io.dorisgraph.internal.lowering.shape;

import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Expr;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An entry of a map. */
public record EntryShape(Shape name, Shape value) implements Shape {

  @Override
  public Shape map(UnaryOperator<Shape> parts, UnaryOperator<Expr> values) {
    return new EntryShape(parts.apply(name), parts.apply(value));
  }

  @Override
  public Stream<Expr> identity() {
    return Stream.concat(name.identity(), value.identity());
  }

  /** It is a map's own entry, since drivers' serializers know that class. */
  @Override
  public Object read(Row row, ElementFactory elements) {
    Map<@Nullable Object, @Nullable Object> map = new HashMap<>(2);
    map.put(name.read(row, elements), value.read(row, elements));
    return map.entrySet().iterator().next();
  }
}
