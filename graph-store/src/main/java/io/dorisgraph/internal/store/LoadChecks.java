package io.dorisgraph.internal.store;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.layout.Bulk;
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
import io.dorisgraph.internal.value.Texts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;

/** Finds the staged rows that would repeat an id or leave an edge without an end. */
record LoadChecks(Engine engine, Layout layout, String stage, World world, BulkLoad.Places places) {
  private static final Column ID = new Column("id", SqlType.TEXT);
  private static final Column ORIGIN = new Column("origin", SqlType.INTEGER);
  private static final Column FIRST = new Column("first_origin", SqlType.INTEGER);

  /**
   * What is wrong with a row.
   *
   * @param refusal looks up the row's place, so it is asked only for a flaw that is reported
   */
  record Flaw(boolean repeatsVertex, Supplier<DorisGraphException> refusal) {}

  Optional<Flaw> first() {
    return repeated(Entity.VERTEX)
        .or(() -> taken(Entity.VERTEX))
        .or(() -> repeated(Entity.EDGE))
        .or(() -> taken(Entity.EDGE))
        .or(() -> dangling(Field.SOURCE_ID))
        .or(() -> dangling(Field.TARGET_ID));
  }

  /** Throws if another program has since removed an end of a new edge, or taken a new id. */
  void verifyAgain(Bulk.Publish load) {
    if (load.edges() > 0) {
      refuseAny(Entity.VERTEX, findDangling(Field.SOURCE_ID));
      refuseAny(Entity.VERTEX, findDangling(Field.TARGET_ID));
      refuseAny(Entity.EDGE, findTaken(Entity.EDGE));
    }
    if (load.vertices() > 0) {
      refuseAny(Entity.VERTEX, findTaken(Entity.VERTEX));
    }
  }

  boolean worldHasVertices() {
    return find("SELECT c.id FROM %s c LIMIT 1".formatted(committed(Entity.VERTEX)), ID)
        .isPresent();
  }

  /**
   * Hands over each id that is an end of a staged edge and no vertex, with the origin of the first
   * such edge. An edge that repeats an id is never added, so its ends do not count.
   */
  void forEachMissingEnd(boolean idsMayRepeat, ObjLongConsumer<String> action) {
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

  private Optional<Flaw> repeated(Entity entity) {
    String sql =
        "SELECT id, MAX(origin) AS last_origin, MIN(origin) FROM %s s GROUP BY id HAVING COUNT(*) > 1 ORDER BY last_origin LIMIT 1"
            .formatted(staged(entity, Field.ID));
    return find(sql, ID, ORIGIN, FIRST)
        .map(
            row ->
                new Flaw(
                    entity == Entity.VERTEX,
                    () ->
                        places.refusal(
                            ErrorCode.DUPLICATE_KEY,
                            row.integer(ORIGIN),
                            Field.ID,
                            "the %s id %s is also at %s"
                                .formatted(
                                    entity.noun(),
                                    Texts.quote(row.text(ID)),
                                    places.describe(row.integer(FIRST), Field.ID)))));
  }

  private void refuseAny(Entity entity, Optional<Row> found) {
    if (found.isPresent()) {
      throw new OverwriteCheck.Found(world.name(), entity, found.get().text(ID));
    }
  }

  private Optional<Flaw> taken(Entity entity) {
    return findTaken(entity)
        .map(row -> flaw(ErrorCode.DUPLICATE_KEY, row, Field.ID, isTaken(entity, row.text(ID))));
  }

  private Optional<Row> findTaken(Entity entity) {
    String sql =
        "SELECT s.id, origin FROM %s s JOIN %s c ON c.id = s.id ORDER BY origin LIMIT 1"
            .formatted(staged(entity, Field.ID), committed(entity));
    return find(sql, ID, ORIGIN);
  }

  private Optional<Flaw> dangling(Field end) {
    return findDangling(end)
        .map(row -> flaw(ErrorCode.INVALID_INPUT, row, end, isMissing(row.text(ID))));
  }

  private Optional<Row> findDangling(Field end) {
    String sql =
        "SELECT s.id, s.origin FROM %2$s s %1$s %3$s v ON v.id = s.id %1$s %4$s c ON c.id = s.id ORDER BY s.origin LIMIT 1"
            .formatted(
                engine.dialect().filteringJoin("ANTI"),
                staged(Entity.EDGE, end),
                staged(Entity.VERTEX, Field.ID),
                committed(Entity.VERTEX));
    return find(sql, ID, ORIGIN);
  }

  private Flaw flaw(ErrorCode code, Row row, Field field, String problem) {
    return new Flaw(false, () -> places.refusal(code, row.integer(ORIGIN), field, problem));
  }

  static String isTaken(Entity entity, String id) {
    return "the graph already has the %s %s".formatted(entity.noun(), Texts.quote(id));
  }

  static String isMissing(String id) {
    return "no vertex has the id %s, in these files or in the graph".formatted(Texts.quote(id));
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
