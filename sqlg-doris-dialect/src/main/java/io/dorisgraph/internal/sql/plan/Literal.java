package io.dorisgraph.internal.sql.plan;

import io.dorisgraph.internal.row.SqlType;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A constant: a Boolean, Long, finite Double, String, Instant, list of strings, or null. */
public record Literal(@Nullable Object value, SqlType type) implements Expr {
  public static final Literal TRUE = new Literal(true, SqlType.BOOLEAN);
  public static final Literal FALSE = new Literal(false, SqlType.BOOLEAN);
  public static final Literal ONE = of(1);

  public static Literal of(boolean value) {
    return value ? TRUE : FALSE;
  }

  public static Literal of(long value) {
    return new Literal(value, SqlType.INTEGER);
  }

  public static Literal of(double value) {
    return new Literal(value, SqlType.DOUBLE);
  }

  public static Literal of(String value) {
    return new Literal(value, SqlType.TEXT);
  }

  public static Literal of(Instant value) {
    return new Literal(value, SqlType.TIMESTAMP);
  }

  public static Literal nullOf(SqlType type) {
    return new Literal(null, type);
  }

  @Override
  public Stream<Column> columns() {
    return Stream.empty();
  }
}
