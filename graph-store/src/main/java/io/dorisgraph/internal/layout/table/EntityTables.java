package io.dorisgraph.internal.layout.table;

import com.google.common.collect.ImmutableMap;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.Layout;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.row.VertexRow;
import io.dorisgraph.internal.sql.connection.Cursor;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Relation;
import io.dorisgraph.internal.sql.plan.Scan;
import io.dorisgraph.internal.sql.plan.Union;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.sql.render.Renderer;
import io.dorisgraph.internal.value.Attributes;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Statements on entity_common and entity_edge that no plan expresses. */
public record EntityTables(Tables tables) {
  private static final Column ID = new Column("id", SqlType.TEXT);
  private static final Column LABEL = new Column("end_type", SqlType.TEXT);

  /** Whether the table has any row, of any world. It fails if the engine cannot read one now. */
  @CanIgnoreReturnValue
  public boolean hasRows(Entity entity) {
    return !tables
        .engine()
        .query("SELECT world_id FROM " + entity.table() + " LIMIT 1", List.of(ID))
        .toList()
        .isEmpty();
  }

  /** The engines answer this from the least and greatest value of each block. */
  public boolean hasRowWithoutCommit() {
    String sql =
        "SELECT commit_no FROM (SELECT commit_no FROM entity_common UNION ALL SELECT commit_no FROM entity_edge) r WHERE commit_no = 0 LIMIT 1";
    return !tables
        .engine()
        .query(sql, List.of(new Column("commit_no", SqlType.INTEGER)))
        .toList()
        .isEmpty();
  }

  /** Deletes the tombstones that a fork had when it was detached. */
  public void deleteTombstones(String world, long upTo) {
    Stream.of(Entity.values())
        .forEach(entity -> delete(entity.table(), world, upTo, " AND status = 'DELETED'"));
  }

  /** Deletes the keys and the events of a dropped world. */
  public void deleteHistory(String world, long upTo) {
    delete("graph_key", world, upTo, "");
    delete("entity_event", world, upTo, "");
  }

  public void forEachMissingEnd(World world, Consumer<VertexRow> action) {
    GraphDialect dialect = tables.engine().dialect();
    Layout layout = tables.layout();
    Relation ends =
        new Union(
            List.of(
                ends(world, Field.SOURCE_ID, Field.SOURCE_LABEL),
                ends(world, Field.TARGET_ID, Field.TARGET_LABEL)),
            List.of(ID, LABEL));
    String sql =
        "SELECT e.id, MIN(e.end_type) FROM %s e %s %s v ON v.id = e.id GROUP BY e.id"
            .formatted(
                Renderer.subquery(ends, dialect, layout),
                dialect.filteringJoin("ANTI"),
                Renderer.subquery(
                    Scan.of(Entity.VERTEX, world, Map.of(ID, Field.ID)), dialect, layout));
    try (Cursor cursor = tables.engine().query(sql, List.of(ID, LABEL))) {
      cursor
          .rows()
          .forEachRemaining(
              row ->
                  action.accept(new VertexRow(row.text(ID), row.text(LABEL), Attributes.NONE, 0)));
    }
  }

  private static Relation ends(World world, Field id, Field label) {
    return Scan.of(Entity.EDGE, world, ImmutableMap.of(ID, id, LABEL, label));
  }

  /** Spares the rows of later commits, since another process may have made one already. */
  private void delete(String table, String world, long upTo, String moreConditions) {
    tables
        .engine()
        .execute(
            "DELETE FROM %s WHERE world_id = %s AND commit_no <= %s%s"
                .formatted(
                    table, tables.engine().dialect().textLiteral(world), upTo, moreConditions));
  }
}
