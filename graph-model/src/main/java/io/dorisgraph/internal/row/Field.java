package io.dorisgraph.internal.row;

/** What plans read of a vertex or an edge. {@link Entity} knows the column of each. */
public enum Field {
  ID(SqlType.TEXT),
  LABEL(SqlType.TEXT),
  PLAIN(SqlType.DOCUMENT),
  EXACT(SqlType.TEXT),
  /** Only vertices have it. */
  VECTORS(SqlType.TEXT),
  COMMIT(SqlType.INTEGER),
  SOURCE_ID(SqlType.TEXT),
  SOURCE_LABEL(SqlType.TEXT),
  TARGET_ID(SqlType.TEXT),
  TARGET_LABEL(SqlType.TEXT),
  /** The world that stores the row. It is no part of the element. */
  WORLD(SqlType.TEXT),
  /** Counts the updates of a vertex's row. It is no part of the element either. */
  VERSION(SqlType.INTEGER);

  private final SqlType type;

  Field(SqlType type) {
    this.type = type;
  }

  public SqlType type() {
    return type;
  }

  /** Whether rows can be found by this field without reading the whole table. */
  public boolean isIndexed() {
    return this == ID || this == SOURCE_ID || this == TARGET_ID;
  }
}
