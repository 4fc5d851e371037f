package io.dorisgraph.internal.store;

import com.google.common.collect.ImmutableMap;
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

/** The vertices that have no row, and exist only as the end of another program's edge. */
public final class MissingEnds {
  private static final Column ID = new Column("id", SqlType.TEXT);
  private static final Column LABEL = new Column("end_type", SqlType.TEXT);

  private MissingEnds() {}

  public static void forEach(Store store, World world, Consumer<VertexRow> action) {
    if (store.hasOnlyOwnRows()) {
      return;
    }
    GraphDialect dialect = store.dialect();
    Layout layout = store.tables().layout();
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
    try (Cursor cursor = store.tables().engine().query(sql, List.of(ID, LABEL))) {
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
}
