package io.dorisgraph.internal.layout.table;

import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Scan;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.sql.render.Renderer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the rows of a world that break the rules of a graph, as other programs may write them. */
public record IntegrityQueries(Tables tables, World world) {
  private static final Column COUNT = new Column("count", SqlType.INTEGER);
  private static final Column EXAMPLE = new Column("example", SqlType.TEXT);

  /** How many ids were found, and one of them. */
  public record Found(long count, String example) {}

  public Found danglingEdges() {
    return count(
        "SELECT e.id FROM %s GROUP BY e.id"
            .formatted(endsWithVertices(tables.engine().dialect().filteringJoin("ANTI"))));
  }

  public Found mislabelledEnds() {
    return count(
        "SELECT e.id FROM %s WHERE v.object_type_id <> e.vertex_label GROUP BY e.id"
            .formatted(endsWithVertices("JOIN")));
  }

  public Found duplicateIds(Entity entity) {
    return count("SELECT id FROM " + rows(entity) + " r GROUP BY id HAVING COUNT(*) > 1");
  }

  private String endsWithVertices(String join) {
    return "(SELECT id, source_id AS vertex_id, source_type AS vertex_label FROM %1$s e UNION ALL SELECT id, target_id, target_type FROM %1$s e) e %2$s %3$s v ON v.id = e.vertex_id"
        .formatted(
            rows(
                Entity.EDGE,
                Field.SOURCE_ID,
                Field.SOURCE_LABEL,
                Field.TARGET_ID,
                Field.TARGET_LABEL),
            join,
            rows(Entity.VERTEX, Field.LABEL));
  }

  private Found count(String idsSql) {
    Row row =
        tables
            .engine()
            .query("SELECT COUNT(*), MIN(id) FROM (" + idsSql + ") found", List.of(COUNT, EXAMPLE))
            .toList()
            .get(0);
    return new Found(row.integer(COUNT), String.valueOf(row.get(EXAMPLE)));
  }

  /** A subquery with the id, and with other fields under the names that their table gives them. */
  private String rows(Entity entity, Field... others) {
    Map<Column, Field> fields =
        new LinkedHashMap<>(Map.of(new Column("id", SqlType.TEXT), Field.ID));
    Stream.of(others)
        .forEach(field -> fields.put(new Column(entity.column(field), field.type()), field));
    return Renderer.subquery(
        Scan.of(entity, world, fields), tables.engine().dialect(), tables.layout());
  }
}
