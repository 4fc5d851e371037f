package io.dorisgraph.internal.graphindex;

import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.value.Texts;
import java.util.Collection;
import java.util.List;

/**
 * What is built and evicted on its own: the structure of a table, one of its columns, or its rows.
 * The vertices are one table, and the edges of each label another.
 *
 * @param label of the edges; empty for those of every label, and for vertices
 * @param key empty unless it is a column
 */
public record IndexPart(Entity entity, String label, Kind kind, String key) {
  public static final IndexPart VERTICES = new IndexPart(Entity.VERTEX, "", Kind.STRUCTURE, "");
  public static final IndexPart ALL_EDGES = edges("");

  /** Which part of a table. */
  public enum Kind {
    /** Ids and labels, and for edges their ends. */
    STRUCTURE,
    COLUMN,
    ROWS
  }

  public static IndexPart edges(String label) {
    return new IndexPart(Entity.EDGE, label, Kind.STRUCTURE, "");
  }

  /** The tables of these labels, or of every label if there are none. */
  public static List<IndexPart> edges(Collection<String> labels) {
    return labels.isEmpty()
        ? List.of(ALL_EDGES)
        : labels.stream().filter(label -> !label.isEmpty()).map(IndexPart::edges).toList();
  }

  public IndexPart column(String name) {
    return new IndexPart(entity, label, Kind.COLUMN, name);
  }

  public IndexPart rows() {
    return new IndexPart(entity, label, Kind.ROWS, "");
  }

  IndexPart table() {
    return new IndexPart(entity, label, Kind.STRUCTURE, "");
  }

  IndexPart withLabel(String other) {
    return new IndexPart(entity, other, kind, key);
  }

  boolean isOfAllEdges() {
    return entity == Entity.EDGE && label.isEmpty();
  }

  @Override
  public String toString() {
    String table =
        entity == Entity.VERTEX
            ? "the vertices"
            : label.isEmpty() ? "the edges" : "the edges " + Texts.quote(label);
    return switch (kind) {
      case STRUCTURE -> table;
      case COLUMN -> "the key " + Texts.quote(key) + " of " + table;
      case ROWS -> "the properties of " + table;
    };
  }
}
