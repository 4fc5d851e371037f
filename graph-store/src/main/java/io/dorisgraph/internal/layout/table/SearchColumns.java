package io.dorisgraph.internal.layout.table;

import static java.util.stream.Collectors.joining;

import io.dorisgraph.internal.index.TextIndex;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.value.Keys;
import io.dorisgraph.internal.value.SearchText;

/** Counts the vertices of a root world by the columns that searches read, which no plan has. */
public record SearchColumns(Tables tables, String world) {
  public boolean hasAtMost(int vertices) {
    return count(
            "SELECT COUNT(*) FROM (SELECT 1 AS one FROM entity_common c WHERE %s LIMIT %s) f"
                .formatted(tables.liveVertices(world, "c."), vertices + 1))
        <= vertices;
  }

  public boolean isAnyFilled(String column) {
    return count(
            "SELECT COUNT(*) FROM (SELECT 1 AS one FROM entity_common WHERE %s LIMIT 1) f"
                .formatted(filled(column)))
        > 0;
  }

  public long countFilled(String column) {
    return count("SELECT COUNT(*) FROM entity_common WHERE " + filled(column));
  }

  /** Counts those with text under the index's keys, or with another program's in search_text. */
  public long countTexts(TextIndex index) {
    return count(sharedTexts(index));
  }

  /**
   * What search_text has of the keys may be out of date, so only the other programs' part counts.
   */
  private String sharedTexts(TextIndex index) {
    GraphDialect dialect = tables.engine().dialect();
    return "SELECT COUNT(*) FROM entity_common c WHERE %s AND (%s <> ''%s)"
        .formatted(
            tables.liveVertices(index.world(), "c."),
            dialect.replaceEveryMatch(
                SearchText.COLUMN, dialect.textLiteral(SearchText.OURS), "''"),
            index.keys().stream()
                .map(
                    key ->
                        dialect.attribute(
                            dialect.document("attributes"), Keys.stored(key), SqlType.TEXT))
                .map(value -> " OR " + value + " IS NOT NULL")
                .collect(joining()));
  }

  private String filled(String column) {
    return tables.liveVertices(world, "") + " AND " + column + " IS NOT NULL";
  }

  private long count(String sql) {
    return tables.engine().queryNumber(sql);
  }
}
