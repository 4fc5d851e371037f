package io.dorisgraph.internal.lowering.shape;

import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Literal;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One of some objects that the traversal spells out, and that SQL knows only by its position. */
public record ConstantShape(List<?> objects, Expr position) implements Shape {

  /** The object as a scalar if SQL can hold it, and otherwise as this. */
  public static Shape of(@Nullable Object object) {
    return Scalar.of(object)
        .map(Shape.class::cast)
        .orElseGet(() -> new ConstantShape(Collections.singletonList(object), Literal.of(0)));
  }

  @Override
  public Shape map(UnaryOperator<Shape> parts, UnaryOperator<Expr> values) {
    return new ConstantShape(objects, values.apply(position));
  }

  @Override
  public Stream<Expr> identity() {
    if (objects.size() != 1 || !(objects.get(0) instanceof Enum)) {
      throw new Unsupported("it compares constants that SQL cannot hold");
    }
    return Stream.empty();
  }

  @Override
  public @Nullable Object read(Row row, ElementFactory elements) {
    return objects.get((int) row.integer(position));
  }
}
