package io.dorisgraph.internal.sql.schema;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableTable;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.Layout;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.connection.doris.DorisCluster;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.value.Texts;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads which tables and columns a database on Doris has. */
public final class DorisLayout {
  private static final Pattern WIDTH = Pattern.compile("(?:var)?char\\((\\d{1,9})\\)");

  private static final int STRING_BYTES = 1 << 20;

  private DorisLayout() {}

  /** Reads the columns of all tables in the database. */
  public static Layout read(DorisCluster cluster) {
    List<Column> columns =
        Stream.of("table_name", "column_name", "column_type", "is_nullable", "column_key")
            .map(name -> new Column(name, SqlType.TEXT))
            .toList();
    String sql =
        "SELECT %s FROM information_schema.columns WHERE table_schema = %s"
            .formatted(
                columns.stream().map(Column::name).collect(joining(", ")),
                cluster.engine().dialect().textLiteral(cluster.url().database()));
    ImmutableTable.Builder<String, String, Layout.Definition> found = ImmutableTable.builder();
    for (Row row : cluster.engine().query(sql, columns).toList()) {
      String type = row.text(columns.get(2)).toLowerCase(Locale.ROOT);
      String key = Objects.toString(row.get(columns.get(4)), "").toUpperCase(Locale.ROOT);
      Matcher width = WIDTH.matcher(type);
      found.put(
          row.text(columns.get(0)),
          row.text(columns.get(1)).toLowerCase(Locale.ROOT),
          new Layout.Definition(
              type,
              width.matches() ? Integer.parseInt(width.group(1)) : STRING_BYTES,
              !row.text(columns.get(3)).equalsIgnoreCase("NO"),
              !key.isEmpty(),
              key.startsWith("UNI") || key.startsWith("PRI")));
    }
    return new Layout(found.buildOrThrow());
  }

  /** Does the same, and refuses a database that lacks the tables of vertices and edges. */
  public static Layout readGraph(DorisCluster cluster) {
    Layout layout = read(cluster);
    Stream.of(Entity.values()).forEach(entity -> checkReadable(cluster, layout, entity));
    return layout;
  }

  /** Whether a column type states its width, as VARCHAR(255) does. */
  public static boolean hasWidth(String type) {
    return WIDTH.matcher(type).matches();
  }

  private static void checkReadable(DorisCluster cluster, Layout layout, Entity entity) {
    if (!layout.columns().containsRow(entity.table())) {
      throw new DorisGraphException(
          ErrorCode.ENGINE_UNAVAILABLE,
          "%s has no table %s that the user %s may read; grant SELECT_PRIV, or make the tables with 'dorisgraph init'"
              .formatted(cluster.url(), entity.table(), Texts.quote(cluster.url().user())));
    }
    Stream<String> needed =
        entity.contents().stream()
            .filter(field -> field != Field.EXACT && field != Field.VECTORS)
            .map(entity::column);
    List<String> missing =
        Stream.concat(Stream.of("world_id"), needed)
            .filter(column -> !layout.has(entity.table(), column))
            .toList();
    if (!missing.isEmpty()) {
      throw new DorisGraphException(
          ErrorCode.ENGINE_UNAVAILABLE,
          "the table %s lacks the columns %s; compare it with 'dorisgraph init --print'"
              .formatted(entity.table(), missing));
    }
  }
}
