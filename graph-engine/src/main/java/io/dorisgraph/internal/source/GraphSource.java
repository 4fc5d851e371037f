package io.dorisgraph.internal.source;

import io.dorisgraph.internal.lowering.shape.PropertyColumns;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Relation;
import io.dorisgraph.internal.value.Kind;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Where a graph is stored. A source is a value: a statement that was made for one is right for any
 * equal one.
 */
public interface GraphSource {
  /** A row for each vertex or each edge, with these fields of it in these columns. */
  Relation elements(Entity entity, Map<Column, Field> fields);

  /**
   * The pairs of a path view, which have the fields of an edge's ends, and their numbers of paths.
   */
  Relation view(String name, Map<Column, Field> fields, Column bulk);

  /** The way to read one key of elements whose rows have been joined. */
  PropertyReader property(Entity entity, PropertyColumns columns, String key);

  /** Whether elements may have keys and kinds of value that the source does not list. */
  boolean hasOpenSchema();

  List<String> keys(Entity entity);

  /** The kinds of value that a key may have. */
  Set<Kind> kinds(Entity entity, String key);

  /** Whether an id or a label may be {@link Texts#isWide wide}. */
  boolean hasWideNames(Entity entity);

  /** Whether a statement can fail on purpose when it meets an unforeseen value. */
  boolean canAssume();
}
