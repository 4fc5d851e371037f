package io.dorisgraph.internal.sqlg;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.Layout;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.value.Keys;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.umlg.sqlg.structure.PropertyType;

/**
 * Turns one of Sqlg's statements into one on the shared tables. Each table and column that it names
 * gets a plain, numbered name: Sqlg's have dots, and may differ only in case.
 */
public final class StatementRewriter {
  private static final Logger LOG = LoggerFactory.getLogger(StatementRewriter.class);

  /** Sqlg pastes ids into SQL as they are, and splits them at commas and brackets. */
  private static final String ENCODED = "%'\\,[]:?";

  private static final Pattern VALUES =
      Pattern.compile(
          "\\(VALUES\\s*(?<rows>(?:\\('[^']*', \\d+\\),?)++)\\) AS tmp \\((?<names>[^)]*)\\)");
  private static final Pattern ROW = Pattern.compile("\\(('[^']*'), (\\d+)\\)");

  private final GraphDialect dialect;
  private final Layout layout;
  private final String world;
  private final Pattern token;
  private final Map<String, String> plainNames = new HashMap<>();
  private final Map<String, String> definitions = new HashMap<>();

  public StatementRewriter(LabelTables tables, ReadOnlyDatabase database, String world) {
    this.dialect = database.engine().dialect();
    this.layout = database.layout();
    this.world = world;
    String quote = dialect.getColumnEscapeKey();
    this.token =
        Pattern.compile(
            "'(?:[^']|'')*+'|(?:%1$s%2$s%1$s\\.)?%1$s(?<name>[^%1$s]*)%1$s"
                .formatted(quote, SqlgTopology.SCHEMA));
    for (Entity entity : Entity.values()) {
      tables
          .keys()
          .row(entity)
          .forEach((label, keys) -> define(entity, label, keys, tables.ends().get(label)));
    }
  }

  String rewrite(String sql) {
    if (!sql.stripLeading().regionMatches(true, 0, "SELECT", 0, "SELECT".length())) {
      throw new DorisGraphException(
          ErrorCode.READ_ONLY, "Sqlg can only read the shared tables; write through DorisGraph");
    }
    Set<String> used = new LinkedHashSet<>();
    String renamed =
        token
            .matcher(sql)
            .replaceAll(
                match -> {
                  String name = match.group(1);
                  if (name != null && definitions.containsKey(name)) {
                    used.add(definitions.get(name));
                  }
                  return Matcher.quoteReplacement(
                      name == null
                          ? match.group()
                          : plainNames.getOrDefault(name, dialect.maybeWrapInQoutes(name)));
                });
    String body =
        VALUES
            .matcher(renamed)
            .replaceAll(
                match -> Matcher.quoteReplacement(constants(match.group(1), match.group(2))));
    String rewritten = used.isEmpty() ? body : "WITH " + String.join(",\n", used) + body;
    LOG.debug("{}", rewritten);
    return rewritten;
  }

  /** Doris's grammar has no VALUES with column names. */
  private String constants(String rows, String names) {
    return "("
        + dialect.constants(
            Splitter.on(", ").splitToList(names),
            ROW.matcher(rows).results().map(row -> List.of(row.group(1), row.group(2))).toList())
        + ") tmp";
  }

  private void define(
      Entity entity, String label, Map<String, PropertyType> keys, Set<LabelTables.Ends> ends) {
    Map<String, String> columns = new LinkedHashMap<>();
    columns.put(LabelTables.IDENTIFIER, encoded(entity.column(Field.ID)));
    columns.put(LabelTables.ID, entity.column(Field.ID));
    keys.forEach(
        (key, type) ->
            columns.put(
                key, value(dialect.document(entity.column(Field.PLAIN)), Keys.stored(key), type)));
    for (LabelTables.Ends pair : entity == Entity.EDGE ? ends : Set.<LabelTables.Ends>of()) {
      columns.put(endColumn(pair.source(), "__O"), end("source", pair.source()));
      columns.put(endColumn(pair.target(), "__I"), end("target", pair.target()));
    }
    String table = (entity == Entity.VERTEX ? "V_" : "E_") + label;
    definitions.put(
        table,
        "%s AS (SELECT %s FROM %s WHERE world_id = %s AND %s = %s%s)"
            .formatted(
                plainName(table),
                columns.entrySet().stream()
                    .map(column -> column.getValue() + " AS " + plainName(column.getKey()))
                    .collect(joining(", ")),
                entity.table(),
                dialect.textLiteral(world),
                entity.column(Field.LABEL),
                dialect.textLiteral(label),
                GraphDialect.isLive(layout, entity.table(), "")
                    .map(live -> " AND " + live)
                    .orElse("")));
  }

  private String value(String document, String key, PropertyType type) {
    return switch (type.name()) {
      case "INTEGER" -> "CAST(" + dialect.attribute(document, key, SqlType.INTEGER) + " AS INT)";
      case "LONG" -> dialect.attribute(document, key, SqlType.INTEGER);
      case "DOUBLE" -> dialect.attribute(document, key, SqlType.DOUBLE);
      case "BOOLEAN" -> dialect.attribute(document, key, SqlType.BOOLEAN);
      default -> dialect.attribute(document, key, SqlType.TEXT);
    };
  }

  private static String endColumn(String label, String suffix) {
    return SqlgTopology.SCHEMA + "." + label + "." + LabelTables.IDENTIFIER + suffix;
  }

  private String end(String side, String label) {
    return "CASE WHEN %s_type = %s THEN %s END"
        .formatted(side, dialect.textLiteral(label), encoded(side + "_id"));
  }

  private String encoded(String column) {
    String sql = column;
    for (char special : Lists.charactersOf(ENCODED)) {
      sql =
          "REPLACE(%s, %s, '%%%s')"
              .formatted(
                  sql,
                  dialect.textLiteral(String.valueOf(special)),
                  HexFormat.of().withUpperCase().toHexDigits((byte) special));
    }
    return sql;
  }

  private String plainName(String name) {
    return plainNames.computeIfAbsent(name, unused -> "n" + plainNames.size());
  }
}
