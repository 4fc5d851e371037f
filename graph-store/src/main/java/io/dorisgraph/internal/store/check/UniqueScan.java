package io.dorisgraph.internal.store.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import io.dorisgraph.internal.index.UniqueKey;
import io.dorisgraph.internal.layout.StagedRow;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.layout.stage.Stage;
import io.dorisgraph.internal.layout.stage.StagedTables;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.store.read.ElementReader;
import io.dorisgraph.internal.store.transaction.MatchKey;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Holds all the vertices of a label against a unique key. Gremlin says which values are equal, so
 * each passes through here; a digest of it is staged, and the engine finds the digests that repeat.
 */
record UniqueScan(Tables tables, ElementReader reader) {
  private static final int BATCH_ROWS = 30_000;

  /**
   * Throws if two vertices of the world are alike.
   *
   * @param outcome what that means for the caller's work
   */
  void verify(UniqueKey index, World world, List<String> labels, String outcome) {
    try (Stage stage = new Stage(tables)) {
      stageDigests(index, world, labels, stage.name());
      for (StagedTables.Repeat pair : new StagedTables(tables).anyRepeatedId(stage.name())) {
        String id = pair.lastLabel();
        ElementRow last = requireNonNull(reader.byIds(world, Entity.VERTEX, List.of(id)).get(id));
        throw UniqueCheck.violation(UniqueCheck.clash(index, last, pair.firstLabel()), outcome);
      }
    }
  }

  /** Each staged row has a digest for its id, and the vertex's id for its label. */
  private void stageDigests(UniqueKey index, World world, List<String> labels, String stage) {
    List<StagedRow> batch = new ArrayList<>();
    AtomicLong origins = new AtomicLong();
    reader.forEach(
        world,
        Entity.VERTEX,
        Field.LABEL,
        labels,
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
