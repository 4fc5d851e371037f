package io.dorisgraph.internal.layout.table;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.internal.layout.InsertBatch;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.Document;
import io.dorisgraph.internal.value.Keys;
import io.dorisgraph.internal.value.PropertyEncoding;
import io.dorisgraph.internal.value.StoredProperty;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The graph variables of a world. Like TinkerGraph's, they are no part of any transaction. */
public record VariableTable(Tables tables, String world) {
  private static final Column PLAIN = new Column("value_plain", SqlType.TEXT);
  private static final Column EXACT = new Column("value_exact", SqlType.TEXT);

  public Map<String, Object> all() {
    Map<String, Object> values = new LinkedHashMap<>();
    String sql =
        "SELECT value_plain, value_exact FROM graph_variable WHERE world_id = " + literal(world);
    for (Row row :
        tables.format().isPresent()
            ? tables.engine().query(sql, List.of(PLAIN, EXACT)).toList()
            : List.<Row>of()) {
      Attributes.stored(row.text(PLAIN), (String) row.get(EXACT), null, false)
          .asMap()
          .forEach((key, value) -> values.put(key, requireNonNull(value.get(0).value())));
    }
    return values;
  }

  public void set(String key, Object value) {
    tables.checkWritable();
    InsertBatch row = rows(Map.of(key, value));
    synchronized (tables) {
      tables.upsert(row);
    }
  }

  /** The rows that give the world these variables. */
  public InsertBatch rows(Map<String, Object> values) {
    Map<String, Document> documents = new LinkedHashMap<>();
    values.forEach(
        (key, value) ->
            documents.put(
                key,
                tables
                    .asStored(
                        Attributes.NONE.with(key, List.of(StoredProperty.of(value))),
                        PropertyEncoding.PLAIN)
                    .document()));
    return InsertBatch.of("graph_variable", documents.entrySet())
        .text("name", each -> Keys.stored(each.getKey()))
        .text(PLAIN.name(), each -> each.getValue().plain())
        .text(EXACT.name(), each -> each.getValue().exact())
        .constant("world_id", Literal.of(world))
        .build();
  }

  public void remove(String key) {
    delete(" AND name = " + literal(Keys.stored(key)));
  }

  public void clear() {
    if (!all().isEmpty()) {
      delete("");
    }
  }

  private void delete(String moreConditions) {
    tables.checkWritable();
    synchronized (tables) {
      tables
          .engine()
          .execute(
              "DELETE FROM graph_variable WHERE world_id = " + literal(world) + moreConditions);
    }
  }

  private String literal(String text) {
    return tables.engine().dialect().textLiteral(text);
  }
}
