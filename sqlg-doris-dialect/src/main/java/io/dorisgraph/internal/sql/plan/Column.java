package io.dorisgraph.internal.sql.plan;

import io.dorisgraph.internal.row.SqlType;
import java.util.stream.Stream;

/** A column of a relation. Its name, which {@link Columns} gives out, never holds a user's text. */
public record Column(String name, SqlType type) implements Expr {
  @Override
  public Stream<Column> columns() {
    return Stream.of(this);
  }
}
