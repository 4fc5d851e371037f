package io.dorisgraph.internal.lake;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Ints;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.sql.plan.WorldAt;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.worlds.Differences;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;

/** Makes a table hold the vertices or the edges of a state of a world, by writing what differs. */
final class TableUpdate {
  /** A reader holds the ids that have been removed in its heap, and opens each of their files. */
  private static final long MAX_REMOVALS = 500_000;

  private static final long MAX_REMOVAL_FILES = 100;
  private static final long MAX_SMALL_FILES = 500;
  private static final int MAX_BUCKETS = 1 << 22;

  /** The table is to be written anew. */
  private static final class TooManyRemovals extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final Store store;
  private final LakeTable table;
  private final Entity entity;
  private final WorldAt state;
  private final ElementRecords records;
  private long removals;

  TableUpdate(Store store, LakeTable table, Entity entity, WorldAt state) {
    this.store = store;
    this.table = table;
    this.entity = entity;
    this.state = state;
    this.records = new ElementRecords(entity);
    this.removals = table.total(SnapshotSummary.TOTAL_EQ_DELETES_PROP);
  }

  /** Takes the state that the table holds, if the engine can tell what has changed since. */
  Delta.Size run(Optional<WorldAt> from) {
    if (from.equals(Optional.of(state))) {
      return Delta.Size.NONE;
    } else if (table.total(SnapshotSummary.TOTAL_RECORDS_PROP) == 0 || isCluttered()) {
      return rewrite();
    }
    try (Delta delta = new Delta(table)) {
      from.ifPresentOrElse(then -> follow(then, delta), () -> compare(delta));
      return delta.apply();
    } catch (TooManyRemovals e) {
      return rewrite();
    }
  }

  private boolean isCluttered() {
    long fullFiles = table.total(SnapshotSummary.TOTAL_FILE_SIZE_PROP) / Delta.FILE_BYTES;
    return table.total(SnapshotSummary.TOTAL_DELETE_FILES_PROP) >= MAX_REMOVAL_FILES
        || table.total(SnapshotSummary.TOTAL_DATA_FILES_PROP) >= MAX_SMALL_FILES + 2 * fullFiles;
  }

  private Delta.Size rewrite() {
    if (table.total(SnapshotSummary.TOTAL_RECORDS_PROP) > 0) {
      table.table().newDelete().deleteFromRowFilter(Expressions.alwaysTrue()).commit();
    }
    try (Delta delta = new Delta(table)) {
      readWorld(delta::add);
      return delta.apply();
    }
  }

  private void follow(WorldAt then, Delta delta) {
    try (Differences changes = store.diffs().between(then, state, entity)) {
      changes.forEachRemaining(
          change -> {
            if (change.before() != null) {
              remove(change.id(), delta);
            }
            if (change.after() != null) {
              delta.add(records.write(change.after()));
            }
          });
    }
  }

  /**
   * Without a history, as where other programs write, both sides are read. Their rows' fingerprints
   * are summed in buckets by id, so the heap stays small, and the buckets that differ are replaced.
   */
  private void compare(Delta delta) {
    long[] sums =
        new long
            [Ints.constrainToRange(
                Ints.saturatedCast(64 * table.total(SnapshotSummary.TOTAL_RECORDS_PROP)),
                1 << 16,
                MAX_BUCKETS)];
    ToIntFunction<Record> bucket =
        row ->
            Math.floorMod(
                Hashing.murmur3_32_fixed().hashUnencodedChars(id(row)).asInt(), sums.length);
    table.read(
        Expressions.alwaysTrue(),
        row -> sums[bucket.applyAsInt(row)] += ElementRecords.fingerprint(row));
    readWorld(row -> sums[bucket.applyAsInt(row)] -= ElementRecords.fingerprint(row));
    if (Arrays.stream(sums).allMatch(sum -> sum == 0)) {
      return;
    }
    table.read(
        Expressions.alwaysTrue(),
        row -> {
          if (sums[bucket.applyAsInt(row)] != 0) {
            remove(id(row), delta);
          }
        });
    readWorld(
        row -> {
          if (sums[bucket.applyAsInt(row)] != 0) {
            delta.add(row);
          }
        });
  }

  private void remove(String id, Delta delta) {
    if (++removals > MAX_REMOVALS) {
      throw new TooManyRemovals();
    }
    delta.remove(id);
  }

  private void readWorld(Consumer<Record> reader) {
    store
        .elements()
        .all(store.worlds().resolve(state), entity)
        .forEachBatch(rows -> rows.forEach(row -> reader.accept(records.write(row))));
  }

  private static String id(Record row) {
    return (String) row.get(0);
  }
}
