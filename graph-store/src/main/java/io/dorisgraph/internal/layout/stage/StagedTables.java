package io.dorisgraph.internal.layout.stage;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Cursor;
import io.dorisgraph.internal.sql.plan.Column;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Reads stages whose rows are no elements, and which the engine is only to sort or group. */
public record StagedTables(Tables tables) {
  private static final Column FIRST = new Column("first_id", SqlType.TEXT);
  private static final Column LAST = new Column("last_id", SqlType.TEXT);
  private static final Column ORIGIN = new Column("origin", SqlType.INTEGER);
  private static final Column TEXT = new Column("text", SqlType.TEXT);

  /** The labels of two staged vertices with the same id. */
  public record Repeat(String firstLabel, String lastLabel) {}

  /** Returns at most one. */
  public List<Repeat> anyRepeatedId(String stage) {
    String sql =
        "SELECT MIN(object_type_id), MAX(object_type_id) FROM %s WHERE world_id = %s GROUP BY instance_id HAVING COUNT(*) > 1 LIMIT 1"
            .formatted(vertices(), literal(stage));
    return Lists.transform(
        tables.engine().query(sql, List.of(FIRST, LAST)).toList(),
        row -> new Repeat(row.text(FIRST), row.text(LAST)));
  }

  /** Streams the origin and the exact column of each vertex in two stages, by origin. */
  public <T> void readTexts(
      String stage,
      String other,
      BiFunction<Long, String, T> mapper,
      Consumer<Iterator<T>> reader) {
    String sql =
        "SELECT origin, attributes_exact FROM %s WHERE world_id IN (%s, %s) ORDER BY origin"
            .formatted(vertices(), literal(stage), literal(other));
    try (Cursor cursor = tables.engine().query(sql, List.of(ORIGIN, TEXT))) {
      reader.accept(
          Iterators.transform(
              cursor.rows(), row -> mapper.apply(row.integer(ORIGIN), row.text(TEXT))));
    }
  }

  private String vertices() {
    return tables.engine().dialect().stagedTable(Entity.VERTEX.stagedTable());
  }

  private String literal(String text) {
    return tables.engine().dialect().textLiteral(text);
  }
}
