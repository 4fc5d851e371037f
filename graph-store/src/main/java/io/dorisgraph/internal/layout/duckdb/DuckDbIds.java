package io.dorisgraph.internal.layout.duckdb;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import io.dorisgraph.internal.layout.InsertBatch;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Engine;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.Column;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Picks the rows of a table by their ids: through its index, or by a scan where that is sooner. */
record DuckDbIds(DuckDbScript script, Engine engine, String table, Entity entity) {
  private static final int ALWAYS_BY_INDEX = 100;

  /** A scan reads about so many rows in the time that the index takes to fetch one. */
  private static final int ROWS_PER_LOOK_UP = 3_000;

  /**
   * DuckDB gives up on an index that finds more than 2,048 rows, and an id may be in many worlds.
   */
  private static final int IDS_PER_STATEMENT = 500;

  private static final Column SIZE = new Column("size", SqlType.INTEGER);

  void delete(String world, Collection<String> ids) {
    inParts(
        world,
        List.copyOf(ids),
        id -> id,
        (some, condition) -> script.add("DELETE FROM " + table + " WHERE " + condition));
  }

  /** Passes on the items of each statement, with a condition on the world and their ids. */
  <T> void inParts(
      String world,
      List<T> items,
      Function<T, String> idOf,
      BiConsumer<List<T>, String> statement) {
    GraphDialect dialect = engine.dialect();
    String id = entity.column(Field.ID);
    String inWorld = "world_id = " + dialect.textLiteral(world);
    if (items.size() > ALWAYS_BY_INDEX && items.size() > indexedRows() / ROWS_PER_LOOK_UP) {
      String ids = script.query(InsertBatch.of(table, items).text("id", idOf::apply).build());
      statement.accept(items, "%s AND %s IN (%s)".formatted(inWorld, id, ids));
      return;
    }
    for (List<T> some : Lists.partition(items, IDS_PER_STATEMENT)) {
      String ids = some.stream().map(idOf).map(dialect::textLiteral).collect(joining(", "));
      // A predicate on two columns stays out of the scan, where it would turn the index off.
      statement.accept(
          some, "%1$s IN (%2$s) AND (%3$s OR %1$s IS NULL)".formatted(id, ids, inWorld));
    }
  }

  /** The staged tables have no index. */
  private long indexedRows() {
    return table.equals(entity.table())
        ? engine
            .query(
                "SELECT max(estimated_size) FROM duckdb_tables() WHERE table_name = "
                    + engine.dialect().textLiteral(table),
                List.of(SIZE))
            .toList()
            .get(0)
            .integer(SIZE)
        : 0;
  }
}
