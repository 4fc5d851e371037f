package io.dorisgraph.internal.lowering.shape;

import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Expr;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A collection of any size, as {@code fold()} and {@code group()} give. Its members stay rows of
 * their own, so taking it apart again is a join. Only one that is returned is put together.
 *
 * @param owner what the owner columns of its members hold
 */
public record CollectionShape(Container container, List<Expr> owner, Members members)
    implements Shape {

  @Override
  public Shape map(UnaryOperator<Shape> parts, UnaryOperator<Expr> values) {
    return new CollectionShape(container, owner.stream().map(values).toList(), members);
  }

  @Override
  public Stream<Expr> identity() {
    throw new Unsupported("it compares collections");
  }

  @Override
  public Object read(Row row, ElementFactory elements) {
    throw new IllegalStateException("A collection is packed before it is read");
  }
}
