package io.dorisgraph.internal.lowering.shape;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Expr;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Element;

/** A property, which is made from its element once that has been read. */
public record PropertyShape(ElementShape owner, Scalar name, Scalar value) implements Shape {

  public static PropertyShape require(Shape shape) {
    if (shape instanceof PropertyShape property) {
      return property;
    }
    throw new Unsupported("its input is not a property");
  }

  public boolean isOfVertex() {
    return owner instanceof VertexShape;
  }

  @Override
  public Shape map(UnaryOperator<Shape> parts, UnaryOperator<Expr> values) {
    return new PropertyShape(
        (ElementShape) parts.apply(owner), name.mapValues(values), value.mapValues(values));
  }

  /** Properties of edges are equal by key and value, whichever edges they are on. */
  @Override
  public Stream<Expr> identity() {
    return Stream.concat(name.identity(), isOfVertex() ? owner.identity() : value.identity());
  }

  @Override
  public Object read(Row row, ElementFactory elements) {
    return ((Element) requireNonNull(owner.read(row, elements))).property(row.text(name.text()));
  }
}
