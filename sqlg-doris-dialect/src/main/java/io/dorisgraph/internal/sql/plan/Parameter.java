package io.dorisgraph.internal.sql.plan;

import io.dorisgraph.internal.row.SqlType;
import java.util.stream.Stream;

/** A constant that is not NULL, and whose value is given each time that the statement is sent. */
public record Parameter(int index, SqlType type) implements Expr {
  @Override
  public Stream<Column> columns() {
    return Stream.empty();
  }
}
