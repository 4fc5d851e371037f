package io.dorisgraph.internal.input;

import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.value.Texts;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * One column of a table. It may give a field, a property, both (as Neo4j's {@code name:ID} does) or
 * neither.
 *
 * @param idSpace what goes in front of an id
 */
record Column(
    int index, String name, @Nullable Field field, String idSpace, @Nullable Property property) {
  /** What a cell of a property's column holds. */
  enum Plurality {
    ONE,
    /** One value that is a list. */
    LIST,
    /** Neptune's array: on a vertex several properties, no two alike, and on an edge a list. */
    MULTI
  }

  /** Whether a later row with the same id adds to a property's values. */
  enum Cardinality {
    SINGLE,
    /** Neptune's default for a typed column. */
    IMPLIED_SET,
    SET
  }

  /**
   * How a column's cells become a property.
   *
   * @param type null if they stay as the file has them
   * @param zone that of times which name none
   */
  record Property(
      String key,
      @Nullable CellType type,
      Plurality plurality,
      Cardinality cardinality,
      ZoneId zone) {
    static Property of(String key, @Nullable CellType type) {
      return new Property(key, type, Plurality.ONE, Cardinality.SINGLE, ZoneOffset.UTC);
    }
  }

  static Column of(int index, String name, @Nullable Property property) {
    return new Column(index, name, null, "", property);
  }

  Column giving(Field given, String prefix) {
    return new Column(index, name, given, prefix, null);
  }

  @Override
  public String toString() {
    String quoted = Texts.quote(name);
    return "column "
        + (index + 1)
        + (name.isEmpty() ? "" : " (" + quoted.substring(1, quoted.length() - 1) + ")");
  }
}
