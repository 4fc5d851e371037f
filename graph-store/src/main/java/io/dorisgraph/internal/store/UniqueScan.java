package io.dorisgraph.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import io.dorisgraph.internal.index.UniqueKey;
import io.dorisgraph.internal.layout.StagedRow;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.World;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Holds all the vertices of a label against a unique key. Gremlin says which values are equal, so
 * each passes through here; a digest of it is staged, and the engine finds the digests that repeat.
 */
record UniqueScan(Tables tables, ElementReader reader) {
  private static final int BATCH_ROWS = 30_000;
  private static final Column FIRST = new Column("first_id", SqlType.TEXT);
  private static final Column LAST = new Column("last_id", SqlType.TEXT);

  /**
   * Throws if two vertices of the world are alike.
   *
   * @param outcome what that means for the caller's work
   */
  void verify(UniqueKey index, World world, String outcome) {
    try (Stage stage = new Stage(tables)) {
      stageDigests(index, world, stage.name());
      GraphDialect dialect = tables.engine().dialect();
      String sql =
          "SELECT MIN(object_type_id), MAX(object_type_id) FROM %s WHERE world_id = %s GROUP BY instance_id HAVING COUNT(*) > 1 LIMIT 1"
              .formatted(
                  dialect.stagedTable(Entity.VERTEX.stagedTable()),
                  dialect.textLiteral(stage.name()));
      for (Row pair : tables.engine().query(sql, List.of(FIRST, LAST)).toList()) {
        String id = pair.text(LAST);
        ElementRow last = requireNonNull(reader.byIds(world, Entity.VERTEX, List.of(id)).get(id));
        throw UniqueCheck.violation(UniqueCheck.clash(index, last, pair.text(FIRST)), outcome);
      }
    }
  }

  /** Each staged row has a digest for its id, and the vertex's id for its label. */
  private void stageDigests(UniqueKey index, World world, String stage) {
    List<StagedRow> batch = new ArrayList<>();
    AtomicLong origins = new AtomicLong();
    reader.forEach(
        world,
        Entity.VERTEX,
        Field.LABEL,
        List.of(index.label()),
        row -> {
          for (MatchKey.Value keyValue : MatchKey.of(index).valuesOf(row)) {
            String digest =
                Hashing.sha256().hashString(keyValue.values().toString(), UTF_8).toString();
            batch.add(
                new StagedRow(
                    digest, row.id(), null, StagedRow.Ends.NONE, origins.incrementAndGet()));
          }
          if (batch.size() >= BATCH_ROWS) {
            tables.stage(stage, Entity.VERTEX, batch);
            batch.clear();
          }
        });
    if (!batch.isEmpty()) {
      tables.stage(stage, Entity.VERTEX, batch);
    }
  }
}
