package io.dorisgraph.internal.lake;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.hash.Funnels;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.dorisgraph.internal.metadata.WorldEntry;
import io.dorisgraph.internal.row.Event;
import io.dorisgraph.internal.store.DatabaseIdentity;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.worlds.EventTiering;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFiles;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.DateTimeUtil;

/**
 * The events of one world in one place: an origin within the table of a branch. A file holds those
 * of one day, sorted by element.
 */
final class EventTable {
  private static final String NAME = "entity_event";

  /** Before an origin: the last of its commits whose events are in the table. */
  private static final String COPIED = "dorisgraph.copied.";

  /** Before an origin: the commit up to which its events have been purged. */
  private static final String PURGED = "dorisgraph.purged.";

  /** Before an origin: the last commit of the database that wrote last, and its version. */
  private static final String WRITER = "dorisgraph.writer.";

  /**
   * Before an origin: the {@link DatabaseIdentity#fingerprint} of the only database that may write.
   */
  private static final String OWNER = "dorisgraph.owner.";

  /**
   * Before a deleted origin: the commit up to which another place has its events, and that place.
   */
  private static final String SUCCESSOR = "dorisgraph.successor.";

  /** See {@link EventTiering#placeOf}. */
  final long place;

  private final Lake lake;
  private final Store store;
  private final DatabaseIdentity identity;

  private final String origin;
  private final LakeTable table;
  private LakeRef branch;

  /**
   * As Nessie has it now, or else a new one. A place without a branch of its own is on the world's.
   */
  EventTable(Lake lake, Store store, DatabaseIdentity identity, WorldEntry world, long place) {
    this.lake = lake;
    this.store = store;
    this.identity = identity;
    this.place = place;
    String firstOrigin = store.tables().format().databaseId() + "/" + world.key();
    this.origin = place == 0 ? firstOrigin : firstOrigin + "/" + HexFormat.of().toHexDigits(place);
    this.branch =
        (place == 0
                ? Optional.<LakeRef>empty()
                : LakeRef.find(lake, lake.names.copyBranch(world.name(), place)))
            .orElseGet(() -> LakeRef.branch(lake, lake.names.branch(world.name())));
    // By default a file knows only the first 16 characters of a column's bounds.
    Map<String, String> properties =
        Map.of(
            TableProperties.METRICS_MODE_COLUMN_CONF_PREFIX + EventRecords.ORIGIN,
            "full",
            TableProperties.PARQUET_BLOOM_FILTER_COLUMN_ENABLED_PREFIX + EventRecords.ELEMENT,
            "true",
            TableProperties.PARQUET_BLOOM_FILTER_MAX_BYTES,
            Integer.toString(64 << 10));
    this.table =
        branch
            .table(NAME)
            .orElseGet(() -> LakeTable.create(lake, NAME, EventRecords.SCHEMA, properties));
  }

  String branchName() {
    return branch.name();
  }

  long copiedUpTo() {
    return table.property(COPIED + origin).map(Long::parseLong).orElse(0L);
  }

  long purgedUpTo() {
    return table.property(PURGED + origin).map(Long::parseLong).orElse(0L);
  }

  /**
   * Whether this database may write here. An image of a whole disk has even the same identity, so
   * the last writer's commits must be ours too.
   */
  boolean isOurs() {
    return table
            .property(OWNER + origin)
            .map(owner -> Long.parseLong(owner) == identity.fingerprint())
            .orElse(place != 0 || !identity.isCopy())
        && table
            .property(WRITER + origin)
            .map(writer -> writer.equals(stamp(Long.parseLong(writer.split(" ", 2)[0]))))
            .orElse(true);
  }

  Record record(Event event) {
    return EventRecords.write(origin, event);
  }

  Delta newDelta() {
    return new Delta(table);
  }

  /** Commits a delta that has been applied. */
  void commitUpTo(long commit) {
    note(COPIED, Long.toString(commit));
    commit("Add the events up to commit " + commit);
  }

  void read(long after, long upTo, Expression filter, Consumer<Record> reader) {
    table.read(Expressions.and(span(after, upTo), filter), reader);
  }

  /** Deletes the files all of whose events have been purged. */
  void purge(long upTo) {
    List<DataFile> purged = files(span(0, upTo), EventRecords.COMMIT, upTo).toList();
    if (!purged.isEmpty()) {
      note(PURGED, Long.toString(upTo));
      delete(purged, "Purge the events up to commit " + upTo);
    }
  }

  /**
   * Deletes the events of this place. Backups that name it read another from now on, which has the
   * same events up to a commit.
   */
  void giveWayTo(long successor, long sameUpTo) {
    if (copiedUpTo() == 0) {
      return;
    }
    note(SUCCESSOR, sameUpTo + " " + successor);
    for (String prefix : List.of(COPIED, PURGED)) {
      table.setProperties(
          prefix, Maps.filterKeys(table.properties(prefix), each -> !each.equals(origin)));
    }
    delete(
        Lists.transform(
            table.files(Expressions.equal(EventRecords.ORIGIN, origin)), FileScanTask::file),
        "Delete the events of a database that has been replaced");
  }

  /** The place that has taken over this one's events up to the commit, if these are deleted. */
  Optional<Long> successor(long upTo) {
    return table
        .property(SUCCESSOR + origin)
        .map(Splitter.on(' ')::splitToList)
        .filter(parts -> copiedUpTo() == 0 && upTo <= Long.parseLong(parts.get(0)))
        .map(parts -> Long.parseLong(parts.get(1)));
  }

  /**
   * Moves the files all of whose events are older to the cold bucket, and gives how many events.
   */
  long cool(Instant before) {
    String warm = "s3://" + lake.names.bucket() + "/";
    long events = 0;
    for (DataFile file :
        files(span(0, Long.MAX_VALUE), EventRecords.TIME, DateTimeUtil.microsFromInstant(before))
            .filter(each -> each.location().startsWith(warm))
            .toList()) {
      String key = file.location().substring(warm.length());
      String bucket = lake.bucket(lake.names.coldBucket());
      lake.s3()
          .copyObject(
              copy ->
                  copy.sourceBucket(lake.names.bucket())
                      .sourceKey(key)
                      .destinationBucket(bucket)
                      .destinationKey(key));
      DataFile cold =
          DataFiles.builder(table.table().spec())
              .copy(file)
              .withPath("s3://" + bucket + "/" + key)
              .build();
      if (!digest(cold).equals(digest(file))) {
        throw EventLocations.badCopy(cold.location());
      }
      table
          .table()
          .newRewrite()
          .validateFromSnapshot(table.snapshotId())
          .deleteFile(file)
          .addFile(cold)
          .commit();
      commit("Move a file of events to the cold bucket");
      lake.io().deleteFile(file.location());
      events += file.recordCount();
    }
    return events;
  }

  private void delete(List<DataFile> files, String message) {
    DeleteFiles snapshot = table.table().newDelete();
    files.forEach(snapshot::deleteFile);
    snapshot.commit();
    commit(message);
    files.forEach(file -> lake.io().deleteFile(file.location()));
  }

  private void note(String prefix, String value) {
    Map<String, String> byOrigin = new HashMap<>(table.properties(prefix));
    byOrigin.put(origin, value);
    table.setProperties(prefix, byOrigin);
  }

  private String stamp(long commit) {
    return commit + " " + store.version(commit);
  }

  private void commit(String message) {
    note(OWNER, Long.toString(identity.fingerprint()));
    note(WRITER, stamp(store.lastCommit()));
    branch = branch.commit(message, Map.of(NAME, table));
  }

  /** Those in which a column has no greater value. */
  private Stream<DataFile> files(Expression filter, String column, long most) {
    int id = table.table().schema().findField(column).fieldId();
    return table.files(filter).stream()
        .map(FileScanTask::file)
        .filter(
            file ->
                Conversions.<Long>fromByteBuffer(Types.LongType.get(), file.upperBounds().get(id))
                    <= most);
  }

  private Expression span(long after, long upTo) {
    return Expressions.and(
        Expressions.equal(EventRecords.ORIGIN, origin),
        Expressions.greaterThan(EventRecords.COMMIT, after),
        Expressions.lessThanOrEqual(EventRecords.COMMIT, upTo));
  }

  private HashCode digest(DataFile file) {
    try (InputStream bytes = lake.io().newInputFile(file.location()).newStream()) {
      Hasher hasher = Hashing.sha256().newHasher();
      bytes.transferTo(Funnels.asOutputStream(hasher));
      return hasher.hash();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
