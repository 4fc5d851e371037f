package io.dorisgraph.internal.layout.doris;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.layout.WriterPolicy;
import io.dorisgraph.internal.row.Layout;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Engine;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Watches the columns that a commit's updates carry over from the old rows. If another program
 * changes one before COMMIT, the update would undo that. The commit is then sent again, and so
 * carries the new value.
 */
final class CarriedColumnsCheck {
  private static final int MAX_ATTEMPTS = 3;
  private static final String SEPARATOR = "\u0001";
  private static final String NULL_MARK = "\u0002";
  private static final Column DIGEST = new Column("digest", SqlType.TEXT);

  private static final Pattern SCALAR =
      Pattern.compile(
          "([a-z]*int|bool|float|double|decimal|date|time|char|varchar|string|text|ipv|json|variant).*");

  /**
   * Some releases cast these to JSON, but not to a string (fe/.../check/CheckCast.java). Bitmaps
   * and sketches can be cast to neither.
   */
  private static final Pattern NESTED = Pattern.compile("(array|map|struct).*");

  /** SQL for the texts of the columns, and the FROM clause that has their rows. */
  private record Watch(List<String> scalars, List<String> nested, String from) {}

  private final Engine engine;
  private final GraphDialect dialect;
  private final WriterPolicy writers;
  private final List<Watch> watches = new ArrayList<>();
  private List<String> noted = List.of();
  private int failedAttempts;

  CarriedColumnsCheck(Engine engine, WriterPolicy writers) {
    this.engine = engine;
    this.dialect = engine.dialect();
    this.writers = writers;
  }

  /** Watches those columns of the rows that are {@code o} in a FROM clause. */
  void watch(Map<String, Layout.Definition> columns, String from) {
    writers.guard(
        () ->
            watches.add(
                new Watch(
                    ofType(SCALAR, columns).map(this::asText).toList(),
                    ofType(NESTED, columns)
                        .map(sql -> asText("CAST(" + sql + " AS JSON)"))
                        .toList(),
                    from)));
  }

  /** Comes just before the updates. */
  void note() {
    noted = read();
  }

  /** Comes just before COMMIT. */
  void verify() {
    if (read().equals(noted)) {
      return;
    }
    String message =
        "another program keeps changing its own columns of rows that the commit updates";
    if (++failedAttempts < MAX_ATTEMPTS) {
      throw new RowCount.Mismatch(message);
    }
    throw new DorisGraphException(
        ErrorCode.WRITE_CONFLICT, message + "; nothing was written, so run this again");
  }

  private List<String> read() {
    return watches.stream().map(this::read).toList();
  }

  private String read(Watch watch) {
    try {
      return digest(Stream.concat(watch.scalars().stream(), watch.nested().stream()), watch.from());
    } catch (DorisGraphException e) {
      if (e.code() != ErrorCode.ENGINE_ERROR || watch.nested().isEmpty()) {
        throw e;
      }
      // Not every nested value can be JSON, and that must not keep its row from being updated.
      return digest(watch.scalars().stream(), watch.from());
    }
  }

  private String digest(Stream<String> texts, String from) {
    List<String> items = new ArrayList<>();
    List<String> parts = new ArrayList<>();
    for (String text : texts.toList()) {
      String name = "c" + items.size();
      items.add("COALESCE(%s, %s) AS %s".formatted(text, dialect.textLiteral(NULL_MARK), name));
      parts.addAll(List.of(name, dialect.textLiteral(SEPARATOR)));
    }
    String sql =
        "SELECT COALESCE(%s, '') FROM (SELECT %s AS digest FROM (SELECT %s FROM %s) texts) digests"
            .formatted(
                asText("SUM(digest)"),
                dialect.cast(dialect.digest(dialect.concat(parts)), SqlType.WIDE_INTEGER),
                String.join(", ", items),
                from);
    return engine.query(sql, List.of(DIGEST)).toList().get(0).text(DIGEST);
  }

  private Stream<String> ofType(Pattern type, Map<String, Layout.Definition> columns) {
    return columns.entrySet().stream()
        .filter(column -> type.matcher(column.getValue().type()).matches())
        .map(column -> "o." + dialect.maybeWrapInQoutes(column.getKey()));
  }

  private String asText(String sql) {
    return dialect.cast(sql, SqlType.TEXT);
  }
}
