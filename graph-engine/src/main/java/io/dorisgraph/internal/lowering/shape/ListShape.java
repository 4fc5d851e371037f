package io.dorisgraph.internal.lowering.shape;

import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A list whose members all lie in the row, as the values of a {@link MapShape} do. */
public record ListShape(List<Part> members) implements Shape {

  @Override
  public Shape map(UnaryOperator<Shape> parts, UnaryOperator<Expr> values) {
    return new ListShape(members.stream().map(member -> member.map(parts, values)).toList());
  }

  @Override
  public Stream<Expr> identity() {
    if (!members.stream().allMatch(Part::isCertain)) {
      throw new Unsupported("it compares lists of different lengths");
    }
    return members.stream().flatMap(Part::identity);
  }

  @Override
  public Object read(Row row, ElementFactory elements) {
    List<@Nullable Object> list = new ArrayList<>();
    for (Part member : members) {
      if (row.holds(member.present())) {
        list.add(member.shape().read(row, elements));
      }
    }
    return list;
  }
}
