package io.dorisgraph.internal.server.bolt;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** PackStream's record: a message, or a value such as a node or a date. */
record Structure(int tag, List<?> fields) {
  static Structure of(int tag, @Nullable Object... fields) {
    return new Structure(tag, Arrays.asList(fields));
  }

  <T> T field(int index, Class<T> type) {
    Object value = index < fields.size() ? fields.get(index) : null;
    if (!type.isInstance(value)) {
      throw PackStream.malformed("a structure lacks a field, or has one of the wrong type");
    }
    return requireNonNull(type.cast(value));
  }

  Map<?, ?> map(int index) {
    return field(index, Map.class);
  }

  long integer(int index) {
    return field(index, Long.class);
  }
}
