package io.dorisgraph.internal.layout.table;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import io.dorisgraph.internal.layout.InsertBatch;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Column;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Reads and writes graph_position: named progress markers of adapters and servers. A marker that
 * must change together with the data is set through the commit's {@code WriteBatch}.
 */
public record Positions(Tables tables) {
  private static final Column NAME = new Column("position_name", SqlType.TEXT);
  private static final Column VALUE = new Column("position_value", SqlType.INTEGER);

  /** Those of the names that have one. */
  public Map<String, Long> of(Collection<String> names) {
    return names.isEmpty() ? Map.of() : read("position_name IN " + list(names));
  }

  /** All whose names are in a folder, as {@code a/b} is in {@code a}. */
  public Map<String, Long> under(String folder) {
    // '0' is the character after '/'.
    return read(
        "position_name >= %s AND position_name < %s"
            .formatted(literal(folder + "/"), literal(folder + "0")));
  }

  public Optional<Long> of(String name) {
    return Optional.ofNullable(of(List.of(name)).get(name));
  }

  /** Takes effect at once, outside any commit. */
  public void set(String name, long value) {
    tables.checkWritable();
    synchronized (tables) {
      tables.upsert(rows(Map.of(name, value)));
    }
  }

  /** Removes those of the positions that have not been given a value other than these since. */
  public void remove(Map<String, Long> positions) {
    tables.checkWritable();
    synchronized (tables) {
      tables
          .engine()
          .execute(
              "DELETE FROM graph_position WHERE position_name IN %s AND position_value IN (%s)"
                  .formatted(list(positions.keySet()), Joiner.on(", ").join(positions.values())));
    }
  }

  private Map<String, Long> read(String condition) {
    String sql = "SELECT position_name, position_value FROM graph_position WHERE " + condition;
    return tables.engine().query(sql, List.of(NAME, VALUE)).toList().stream()
        .collect(Collectors.toMap(row -> row.text(NAME), row -> row.integer(VALUE)));
  }

  private String list(Collection<String> names) {
    return names.stream().map(this::literal).collect(joining(", ", "(", ")"));
  }

  private String literal(String text) {
    return tables.engine().dialect().textLiteral(text);
  }

  public static InsertBatch rows(Map<String, Long> positions) {
    return InsertBatch.of("graph_position", positions.entrySet())
        .text(NAME.name(), Map.Entry::getKey)
        .column(VALUE.name(), SqlType.INTEGER, Map.Entry::getValue)
        .build();
  }
}
