package io.dorisgraph.standin.sql;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * An inverted or ANN index, checked as
 * fe/.../nereids/trees/plans/commands/info/IndexDefinition.java does.
 */
record TableIndex(String name, String column, String type, Map<String, String> properties) {
  static final ImmutableList<String> HEADINGS =
      ImmutableList.of(
          "Table",
          "Non_unique",
          "Key_name",
          "Seq_in_index",
          "Column_name",
          "Collation",
          "Cardinality",
          "Sub_part",
          "Packed",
          "Null",
          "Index_type",
          "Comment",
          "Properties");

  static TableIndex of(DorisSqlParser.IndexContext index, List<TableShape.Slot> slots) {
    TableIndex parsed =
        new TableIndex(
            DorisSyntax.name(index.name()),
            DorisSyntax.name(index.names().name(0)),
            index.ANN() == null ? "INVERTED" : "ANN",
            TableShape.properties(index.property()));
    if (index.ANN() != null) {
      // docs/table-design/index/vector-index/overview.md
      TableShape.require(
          slots.stream()
              .anyMatch(
                  slot ->
                      slot.name().equals(parsed.column)
                          && !slot.nullable()
                          && slot.type().equals("array<float>")),
          "ANN index must be built on a column of ARRAY<FLOAT> NOT NULL");
      TableShape.require(
          parsed.properties.keySet().containsAll(Set.of("index_type", "dim"))
              && Set.of("l2_distance", "inner_product")
                  .contains(parsed.properties.getOrDefault("metric_type", "")),
          "ANN index needs index_type, dim, and a metric_type of l2_distance or inner_product");
    }
    return parsed;
  }

  /** A condition on the rows that an ANN index refuses, delete markers among them. */
  Optional<String> misfit() {
    return Optional.ofNullable(properties.get("dim"))
        .map(dim -> "len(" + DuckDbSyntax.quote(column) + ") <> " + dim);
  }

  /** Its row of SHOW INDEX (fe/.../nereids/trees/plans/commands/ShowIndexCommand.java). */
  List<String> shown(String table) {
    String listed =
        properties.entrySet().stream()
            .map(each -> "\"%s\" = \"%s\"".formatted(each.getKey(), each.getValue()))
            .collect(joining(", "));
    return List.of(
        table,
        "",
        name,
        "",
        column,
        "",
        "",
        "",
        "",
        "",
        type,
        "",
        listed.isEmpty() ? "" : "(" + listed + ")");
  }
}
