package io.dorisgraph.internal.lowering.shape;

import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Expr;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A collection on its way out of the engine: the rows of its members, packed into one text.
 *
 * @param place the field that numbers the members in their order
 */
public record PackedShape(
    Container container, Expr packed, List<Column> fields, Column place, Shape member, Expr bulk)
    implements Shape {

  @Override
  public Shape map(UnaryOperator<Shape> parts, UnaryOperator<Expr> values) {
    return new PackedShape(container, values.apply(packed), fields, place, member, bulk);
  }

  @Override
  public Stream<Expr> identity() {
    throw new IllegalStateException("A collection is packed only to be read");
  }

  @Override
  public Object read(Row row, ElementFactory elements) {
    Container.Builder builder = container.builder();
    row.unpack(packed, fields).stream()
        .sorted(Comparator.comparingLong(each -> each.integer(place)))
        .forEach(each -> builder.adder().accept(member.read(each, elements), each.integer(bulk)));
    return builder.result();
  }
}
