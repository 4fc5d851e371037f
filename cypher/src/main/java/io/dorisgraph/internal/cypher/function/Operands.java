package io.dorisgraph.internal.cypher.function;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of one call, whose types have been checked. */
final class Operands {
  private final @Nullable Object[] values;
  private final Instant now;

  Operands(@Nullable Object[] values, Instant now) {
    this.values = values;
    this.now = now;
  }

  int size() {
    return values.length;
  }

  /** When the query began. */
  Instant now() {
    return now;
  }

  /** Null for one that was left out. */
  @Nullable Object find(int index) {
    return index < values.length ? values[index] : null;
  }

  Object get(int index) {
    return requireNonNull(values[index]);
  }

  String text(int index) {
    return (String) get(index);
  }

  long whole(int index) {
    return (Long) get(index);
  }

  double number(int index) {
    return ((Number) get(index)).doubleValue();
  }

  List<?> list(int index) {
    return (List<?>) get(index);
  }

  List<@Nullable Object> all() {
    return Arrays.asList(values);
  }
}
