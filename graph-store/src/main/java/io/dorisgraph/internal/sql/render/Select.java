package io.dorisgraph.internal.sql.render;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.dorisgraph.internal.sql.plan.Column;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One SELECT being built. Nodes are added to it for as long as SQL's order of clauses allows. */
final class Select {
  /** The last clause in use, in the order in which SQL applies them. */
  enum Stage {
    /** One table, perhaps filtered, and only its own columns. */
    TABLE,
    ROWS,
    GROUPED,
    WINDOWED,
    LIMITED
  }

  final Map<Column, String> columns = new LinkedHashMap<>();
  final List<String> from = new ArrayList<>();
  final List<String> conditions = new ArrayList<>();
  final List<String> groups = new ArrayList<>();
  String hint = "";
  String order = "";
  String range = "";
  private Stage stage = Stage.TABLE;

  Select(String table) {
    from.add(table);
  }

  /** Reads a subquery, whose columns have their own names. */
  static Select of(String table, String alias, Collection<Column> columns) {
    Select select = new Select(table);
    columns.forEach(column -> select.columns.put(column, alias + "." + column.name()));
    return select;
  }

  boolean isPast(Stage other) {
    return stage.compareTo(other) > 0;
  }

  Select reach(Stage next) {
    stage = isPast(next) ? stage : next;
    return this;
  }

  String toSql(Collection<Column> outputs) {
    List<String> lines = new ArrayList<>();
    // A relation without columns still has rows, which may be counted.
    lines.add(
        "SELECT "
            + hint
            + (outputs.isEmpty()
                ? "1 AS one"
                : outputs.stream().map(this::item).collect(joining(", "))));
    lines.add("FROM " + String.join("\n", from));
    if (!conditions.isEmpty()) {
      lines.add("WHERE " + String.join(" AND ", conditions));
    }
    if (!groups.isEmpty()) {
      lines.add("GROUP BY " + String.join(", ", groups));
    }
    if (!order.isEmpty()) {
      lines.add("ORDER BY " + order);
    }
    if (!range.isEmpty()) {
      lines.add(range);
    }
    return String.join("\n", lines);
  }

  private String item(Column column) {
    String sql = requireNonNull(columns.get(column), column::toString);
    return sql.matches("\\w+\\." + column.name()) ? sql : sql + " AS " + column.name();
  }
}
