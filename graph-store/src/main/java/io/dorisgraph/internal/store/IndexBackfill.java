package io.dorisgraph.internal.store;

import static java.util.stream.Collectors.joining;

import io.dorisgraph.internal.index.VectorIndex;
import io.dorisgraph.internal.layout.VertexDigest;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.value.Keys;
import io.dorisgraph.internal.value.SearchText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Picks the rows that a change of an index must write where writers are shared, and checks that no
 * other program has written them since. Doris replaces whole rows, so as few are picked as can be.
 * Each is staged with its {@link VertexDigest} as its origin.
 */
record IndexBackfill(Store store, World world, Stage stage) {
  private static final Column ID = new Column("instance_id", SqlType.TEXT);
  private static final Column TEXT = new Column("text", SqlType.TEXT);
  private static final Column DIGEST = new Column("digest", SqlType.INTEGER);

  /** The digests, by id, of the vertices whose search_text is not that of these keys. */
  Map<String, Long> withWrongText(List<String> keys, List<ElementRow> vertices) {
    Map<String, String> texts = new HashMap<>();
    String column = "o." + SearchText.COLUMN;
    select(vertices, column, TEXT, column + " IS NOT NULL")
        .forEach(row -> texts.put(row.text(ID), row.text(TEXT)));
    return digests(
        vertices.stream()
            .filter(
                row -> !SearchText.isCurrent(texts.get(row.id()), row.attributes().asMap(), keys))
            .toList(),
        "TRUE");
  }

  /** The same for those whose vector is outside the JSON, where exclusive writers have put it. */
  Map<String, Long> withMovedVector(VectorIndex index, List<ElementRow> vertices) {
    GraphDialect dialect = store.dialect();
    return digests(
        vertices.stream().filter(row -> row.attributes().document().vectors() != null).toList(),
        dialect.attribute(dialect.document("o.attributes"), Keys.stored(index.key()), SqlType.TEXT)
            + " IS NULL");
  }

  /** Rows are read after their digests, so that a change between the two fails the check. */
  List<ElementRow> readAgain(Set<String> ids) {
    return ids.isEmpty()
        ? List.of()
        : List.copyOf(store.elements().byIds(world, Entity.VERTEX, ids).values());
  }

  /**
   * Throws {@link OverwriteCheck.Found}, and drops the stage, if the row of a staged vertex has
   * gone or has another digest. Compaction can change a digest too, and another attempt settles
   * that.
   */
  void verify() {
    GraphDialect dialect = store.dialect();
    String sql =
        """
        SELECT r.instance_id FROM %1$s r
        LEFT JOIN (SELECT s.instance_id FROM entity_common o JOIN %1$s s ON s.instance_id = o.instance_id AND s.origin = %3$s
          WHERE s.world_id = %2$s AND %4$s) k ON k.instance_id = r.instance_id
        WHERE r.world_id = %2$s AND k.instance_id IS NULL LIMIT 1"""
            .formatted(
                dialect.stagedTable(Entity.VERTEX.stagedTable()),
                dialect.textLiteral(stage.name()),
                digest(),
                inWorld());
    List<Row> changed = store.tables().engine().query(sql, List.of(ID)).toList();
    if (!changed.isEmpty()) {
      stage.close();
      throw new OverwriteCheck.Found(world.name(), Entity.VERTEX, changed.get(0).text(ID));
    }
  }

  private Map<String, Long> digests(List<ElementRow> vertices, String condition) {
    Map<String, Long> digests = new HashMap<>();
    select(vertices, digest(), DIGEST, condition)
        .forEach(row -> digests.put(row.text(ID), row.integer(DIGEST)));
    return digests;
  }

  private List<Row> select(
      List<ElementRow> vertices, String value, Column column, String condition) {
    if (vertices.isEmpty()) {
      return List.of();
    }
    String ids =
        vertices.stream().map(row -> store.dialect().textLiteral(row.id())).collect(joining(", "));
    String sql =
        "SELECT o.instance_id, %s FROM entity_common o WHERE %s AND o.instance_id IN (%s) AND %s"
            .formatted(value, inWorld(), ids, condition);
    return store.tables().engine().query(sql, List.of(ID, column)).toList();
  }

  private String digest() {
    return VertexDigest.sql(
        store.dialect(),
        field -> store.dialect().outputColumn("o." + Entity.VERTEX.column(field), field.type()),
        "o." + SearchText.COLUMN);
  }

  private String inWorld() {
    return store.tables().liveVertices(world.name(), "o.");
  }
}
