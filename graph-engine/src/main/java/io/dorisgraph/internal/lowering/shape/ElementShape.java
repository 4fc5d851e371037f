package io.dorisgraph.internal.lowering.shape;

import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Expr;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A vertex or an edge. */
public sealed interface ElementShape extends Shape permits VertexShape, EdgeShape {

  Entity entity();

  Column id();

  Column label();

  /** Its properties, if they travel with it. */
  @Nullable PropertyColumns properties();

  ElementShape with(@Nullable PropertyColumns properties);

  /** Each column, with the field of the element's row that it holds. */
  Map<Column, Field> fields();

  @Override
  default Stream<Expr> identity() {
    return Stream.of(id());
  }

  @Override
  default Stream<Column> key() {
    return Stream.of(id());
  }

  static ElementShape require(Shape shape) {
    if (shape instanceof ElementShape element) {
      return element;
    }
    throw new Unsupported("its input is not a vertex or an edge");
  }
}
