package io.dorisgraph.internal.lowering.shape;

import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Expr;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An object that is of one shape in some rows and of another in others. Each row has just one. */
public record Alternatives(List<Part> options) implements Shape {

  /** The shapes that an object may have. */
  public static List<Part> of(Shape shape) {
    return shape instanceof Alternatives several ? several.options : List.of(Part.of(shape));
  }

  @Override
  public Shape map(UnaryOperator<Shape> parts, UnaryOperator<Expr> values) {
    return new Alternatives(options.stream().map(option -> option.map(parts, values)).toList());
  }

  @Override
  public Stream<Expr> identity() {
    if (options.stream().filter(option -> option.shape() instanceof MapShape).count() > 1) {
      throw new Unsupported("it compares maps that different steps have made");
    }
    return options.stream().flatMap(Part::identity);
  }

  @Override
  public @Nullable Object read(Row row, ElementFactory elements) {
    return options.stream()
        .filter(option -> row.holds(option.present()))
        .findFirst()
        .orElseThrow()
        .shape()
        .read(row, elements);
  }
}
