package io.dorisgraph.internal.graphindex;

import io.dorisgraph.internal.value.StoredProperty;
import io.dorisgraph.internal.value.Values;
import java.util.List;

/** What a {@link PropertyColumn} holds for an element in the place of a plain value. */
public enum Cell {
  /** The element has no such property. */
  MISSING,
  /** Its value is null. */
  NULL,
  /** It has several values, or one that a reader could change. They must be read from its row. */
  IN_ROW;

  /** The cell for the properties under one key: a plain value, or one of these constants. */
  static Object of(List<StoredProperty> properties) {
    if (properties.size() != 1) {
      return properties.isEmpty() ? MISSING : IN_ROW;
    }
    Object value = properties.get(0).value();
    if (value == null) {
      return NULL;
    }
    return Values.isImmutable(value) ? value : IN_ROW;
  }
}
