package io.dorisgraph.internal.layout.stage;

import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.Layout;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Cursor;
import io.dorisgraph.internal.sql.connection.Engine;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Scan;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.sql.render.Renderer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjLongConsumer;

/** Compares the ids in a stage with each other and with those of a world. */
public record StagedIds(Engine engine, Layout layout, String stage, World world) {
  private static final Column ID = new Column("id", SqlType.TEXT);
  private static final Column ORIGIN = new Column("origin", SqlType.INTEGER);
  private static final Column FIRST = new Column("first_origin", SqlType.INTEGER);

  /** An id, with the origins of the last and the first staged row that matched. */
  public record Match(String id, long origin, long firstOrigin) {}

  /** An id that several staged rows have. */
  public Optional<Match> findRepeated(Entity entity) {
    String sql =
        "SELECT id, MAX(origin) AS last_origin, MIN(origin) FROM %s s GROUP BY id HAVING COUNT(*) > 1 ORDER BY last_origin LIMIT 1"
            .formatted(staged(entity, Field.ID));
    return find(sql, ID, ORIGIN, FIRST)
        .map(row -> new Match(row.text(ID), row.integer(ORIGIN), row.integer(FIRST)));
  }

  public boolean worldHasVertices() {
    return find("SELECT c.id FROM %s c LIMIT 1".formatted(committed(Entity.VERTEX)), ID)
        .isPresent();
  }

  /**
   * Passes on each id that is an end of a staged edge and no vertex, with the origin of the first
   * such edge. An edge that repeats an id is never added, so its ends do not count.
   */
  public void forEachMissingEnd(boolean idsMayRepeat, ObjLongConsumer<String> action) {
    String anti = engine.dialect().filteringJoin("ANTI");
    String added =
        " %s (SELECT MIN(n.origin) AS origin FROM %s n %s %s c ON c.id = n.id GROUP BY n.id) a ON a.origin = e.origin"
            .formatted(
                engine.dialect().filteringJoin("SEMI"),
                staged(Entity.EDGE, Field.ID),
                anti,
                committed(Entity.EDGE));
    String sql =
        "SELECT e.id, MIN(e.origin) FROM (SELECT id, origin FROM %s s UNION ALL SELECT id, origin FROM %s t) e%s %s %s v ON v.id = e.id %s %s w ON w.id = e.id GROUP BY e.id"
            .formatted(
                staged(Entity.EDGE, Field.SOURCE_ID),
                staged(Entity.EDGE, Field.TARGET_ID),
                idsMayRepeat ? added : "",
                anti,
                committed(Entity.VERTEX),
                anti,
                staged(Entity.VERTEX, Field.ID));
    try (Cursor cursor = engine.query(sql, List.of(ID, ORIGIN))) {
      cursor.rows().forEachRemaining(row -> action.accept(row.text(ID), row.integer(ORIGIN)));
    }
  }

  /** The first staged row whose id the world has. */
  public Optional<Match> findTaken(Entity entity) {
    String sql =
        "SELECT s.id, origin FROM %s s JOIN %s c ON c.id = s.id ORDER BY origin LIMIT 1"
            .formatted(staged(entity, Field.ID), committed(entity));
    return find(sql, ID, ORIGIN)
        .map(row -> new Match(row.text(ID), row.integer(ORIGIN), row.integer(ORIGIN)));
  }

  /** The first end of a staged edge that is no vertex, staged or committed. */
  public Optional<Match> findDangling(Field end) {
    String sql =
        "SELECT s.id, s.origin FROM %2$s s %1$s %3$s v ON v.id = s.id %1$s %4$s c ON c.id = s.id ORDER BY s.origin LIMIT 1"
            .formatted(
                engine.dialect().filteringJoin("ANTI"),
                staged(Entity.EDGE, end),
                staged(Entity.VERTEX, Field.ID),
                committed(Entity.VERTEX));
    return find(sql, ID, ORIGIN)
        .map(row -> new Match(row.text(ID), row.integer(ORIGIN), row.integer(ORIGIN)));
  }

  private Optional<Row> find(String sql, Column... columns) {
    return engine.query(sql, List.of(columns)).toList().stream().findFirst();
  }

  private String staged(Entity entity, Field field) {
    GraphDialect dialect = engine.dialect();
    return "(SELECT %s AS id, origin FROM %s WHERE world_id = %s)"
        .formatted(
            entity.column(field),
            dialect.stagedTable(entity.stagedTable()),
            dialect.textLiteral(stage));
  }

  private String committed(Entity entity) {
    return Renderer.subquery(
        Scan.of(entity, world, Map.of(ID, Field.ID)), engine.dialect(), layout);
  }
}
