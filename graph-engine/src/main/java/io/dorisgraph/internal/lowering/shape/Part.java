package io.dorisgraph.internal.lowering.shape;

import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Literal;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** An object that only some rows have. In the others its columns may hold anything. */
public record Part(Shape shape, Expr present) {

  public static Part of(Shape shape) {
    return new Part(shape, Literal.TRUE);
  }

  public boolean isCertain() {
    return present.equals(Literal.TRUE);
  }

  public Part with(Shape other) {
    return new Part(other, present);
  }

  public Part map(UnaryOperator<Shape> parts, UnaryOperator<Expr> values) {
    return new Part(parts.apply(shape), values.apply(present));
  }

  Stream<Expr> identity() {
    return Stream.concat(
        Stream.of(Exprs.holds(present)), shape.identity().map(value -> Exprs.when(present, value)));
  }
}
