package io.dorisgraph.internal.row;

import java.util.List;
import java.util.Locale;

/** The two kinds of element, each with its table. */
public enum Entity {
  VERTEX("entity_common"),
  EDGE("entity_edge");

  /** The status of a row that counts. */
  public static final String ACTIVE = "ACTIVE";

  /** The status of a tombstone, which is no element and hides the rows of the layers below it. */
  public static final String DELETED = "DELETED";

  private final String table;

  Entity(String table) {
    this.table = table;
  }

  public String table() {
    return table;
  }

  /** The table of rows that wait to be published. Its world_id names a stage. */
  public String stagedTable() {
    return "staged_" + noun();
  }

  public String noun() {
    return name().toLowerCase(Locale.ROOT);
  }

  public List<Field> fields() {
    return this == EDGE
        ? List.of(
            Field.ID,
            Field.LABEL,
            Field.PLAIN,
            Field.EXACT,
            Field.COMMIT,
            Field.SOURCE_ID,
            Field.SOURCE_LABEL,
            Field.TARGET_ID,
            Field.TARGET_LABEL)
        : List.of(Field.ID, Field.LABEL, Field.PLAIN, Field.EXACT, Field.VECTORS, Field.COMMIT);
  }

  /** The fields that say what an element is, without the commit that wrote it. */
  public List<Field> contents() {
    return fields().stream().filter(field -> field != Field.COMMIT).toList();
  }

  public String column(Field field) {
    return switch (field) {
      case ID -> this == VERTEX ? "instance_id" : "edge_id";
      case LABEL -> this == VERTEX ? "object_type_id" : "relation_type";
      case PLAIN -> this == VERTEX ? "attributes" : "properties";
      case EXACT -> this == VERTEX ? "attributes_exact" : "properties_exact";
      case VECTORS -> "attributes_vectors";
      case COMMIT -> "commit_no";
      case SOURCE_ID -> "source_id";
      case SOURCE_LABEL -> "source_type";
      case TARGET_ID -> "target_id";
      case TARGET_LABEL -> "target_type";
      case WORLD -> "world_id";
      case VERSION -> "version";
    };
  }
}
