package io.dorisgraph.standin.sql;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.stream.IntStream;

/** What the cluster's quirks make of the rows of an INSERT, on their way into its table. */
record InsertedRows(
    Cluster cluster,
    Database database,
    DorisSqlParser.InsertContext insert,
    boolean inTransaction) {

  /** Takes and gives a query in DuckDB's SQL. */
  String of(String query) {
    List<String> columns = Lists.transform(insert.names().name(), DorisSyntax::name);
    List<String> given = Lists.transform(columns, DuckDbSyntax::quote);
    List<String> values =
        IntStream.range(0, columns.size()).mapToObj(i -> value(columns.get(i), i)).toList();
    String rows =
        values.equals(given)
            ? query
            : "SELECT %s FROM (%s) given(%s)"
                .formatted(String.join(", ", values), query, String.join(", ", given));
    if (inTransaction && cluster.has(Quirk.TARGET_TABLE_LOOKS_EMPTY)) {
      rows =
          "WITH %1$s AS (SELECT * FROM memory.%2$s.%1$s WHERE FALSE) SELECT * FROM (%3$s)"
              .formatted(DuckDbSyntax.quote(table()), DuckDbSyntax.quote(database.name()), rows);
    }
    return cluster.filteringInserts.remove(table())
        ? "SELECT * FROM (" + rows + ") OFFSET 1"
        : rows;
  }

  private String value(String column, int place) {
    String sql = DuckDbSyntax.quote(column);
    if (column.equals(Database.DELETE_SIGN)) {
      return inTransaction && cluster.has(Quirk.DELETE_SIGN_IS_IGNORED) ? "0" : sql;
    } else if (!database.shape(table()).slot(column).type().equals("variant")) {
      return sql;
    }
    if (isCastToJson(place) && cluster.has(Quirk.INSERTED_JSON_IS_UNESCAPED)) {
      sql = "regexp_replace(CAST(" + sql + " AS VARCHAR), '\\\\([\"\\\\])', '\\1', 'g')";
    } else if (!isCastToJson(place) && cluster.has(Quirk.INSERTED_STRINGS_STAY_STRINGS)) {
      // A VARIANT that is copied has the type JSON here, which to_json leaves as it is.
      sql = "to_json(" + sql + ")";
    }
    return cluster.has(Quirk.INSERTED_EMPTY_STRINGS_VANISH)
        ? "regexp_replace(CAST(" + sql + " AS VARCHAR), ': ?\"\"([,}])', ':null\\1', 'g')"
        : sql;
  }

  private boolean isCastToJson(int place) {
    List<DorisSqlParser.ExprContext> items =
        insert.query() == null
            ? insert.row(0).expr()
            : Lists.transform(insert.query().select(0).item(), DorisSqlParser.ItemContext::expr);
    return place < items.size()
        && items.get(place) instanceof DorisSqlParser.CastContext cast
        && cast.type().getText().equalsIgnoreCase("JSON");
  }

  private String table() {
    return DorisSyntax.name(insert.name());
  }
}
