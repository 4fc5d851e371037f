package io.dorisgraph.internal.sql.plan;

import io.dorisgraph.internal.row.SqlType;
import java.util.List;
import java.util.stream.Stream;

/** An operator applied to arguments. {@link Exprs} builds the common ones. */
public record Call(Operator operator, SqlType type, List<Expr> arguments) implements Expr {
  public Call {
    arguments = List.copyOf(arguments);
  }

  public Call(Operator operator, SqlType type, Expr... arguments) {
    this(operator, type, List.of(arguments));
  }

  @Override
  public Stream<Column> columns() {
    return arguments.stream().flatMap(Expr::columns);
  }
}
