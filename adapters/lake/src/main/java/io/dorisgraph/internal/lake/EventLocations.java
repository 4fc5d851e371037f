package io.dorisgraph.internal.lake;

import com.google.common.hash.Hashing;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.layout.table.CommitTable;
import io.dorisgraph.internal.metadata.CommitEntry;
import io.dorisgraph.internal.metadata.WorldEntry;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.row.Event;
import io.dorisgraph.internal.sql.plan.WorldAt;
import io.dorisgraph.internal.store.DatabaseIdentity;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.value.Texts;
import io.dorisgraph.internal.worlds.CommitLog;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds and writes the location of a world's events in the lake. A copy of a database reads its
 * original's location but never writes there: it first copies the events to a location of its own.
 */
record EventLocations(Store store, DatabaseIdentity identity, Lake lake) {
  private static final Logger LOG = LoggerFactory.getLogger(EventLocations.class);

  /** Hands over the events of a span of commits. */
  interface Source {
    void read(long after, long upTo, Consumer<Event> reader);
  }

  /** Of some rows, in any order. */
  private static final class Digest {
    long count;
    long sum;

    void add(Record row) {
      count++;
      sum += ElementRecords.fingerprint(row);
    }
  }

  /** Refuses a lake that lacks what has been moved, rather than answer with a part of history. */
  EventTable openWhole(WorldEntry world) {
    EventTable table = open(world, placeOf(world));
    for (Optional<Long> next = table.successor(world.movedTo());
        next.isPresent();
        next = table.successor(world.movedTo())) {
      table = open(world, next.get());
    }
    if (world.hasMoved(world.movedTo())
        && (table.copiedUpTo() < world.movedTo() || table.purgedUpTo() > world.keptFrom())) {
      throw new DorisGraphException(
          ErrorCode.ADAPTER_UNAVAILABLE,
          "the lake lacks the events of the world %s up to commit %s, which were moved there; check the settings 'project' and 'nessie', or if this is a copy of a database that has purged them since, purge them here too"
              .formatted(Texts.quote(world.name()), world.movedTo()));
    }
    return table;
  }

  /** The same, in a place to which this database may write. */
  EventTable openOwn(WorldEntry world, Author author) {
    EventTable table = openWhole(world);
    if (isOwn(world, table)) {
      return table;
    }
    EventTable own = relocate(world, table, false, author);
    LOG.warn(
        "This database is a copy, so it keeps the events of {} on the branch {}; if its original is gone, run: dorisgraph lake tier --replace",
        Texts.quote(world.name()),
        own.branchName());
    return own;
  }

  /**
   * Moves to the world's branch, and deletes the events of the database that this is a direct copy
   * of. Those of any other database stay, since it may be alive.
   */
  void replaceOriginal(WorldEntry world, Author author) {
    EventTable table = openWhole(world);
    boolean isOwn = isOwn(world, table);
    if (!isOwn || !table.branchName().equals(lake.names.branch(world.name()))) {
      long place = relocate(world, table, true, author).place;
      if (isOwn) {
        open(world, table.place).giveWayTo(place, world.movedTo());
      }
    }
    store
        .tiering(author)
        .originalsPlaceOf(world)
        .ifPresent(original -> open(world, original).giveWayTo(placeOf(world), world.movedTo()));
  }

  /** Where the span that follows a commit must end, so that its file holds a single day. */
  long endOfDay(WorldEntry world, long after, long last) {
    CommitLog log = store.commitLog();
    CommitTable commits = new CommitTable(store.tables());
    CommitEntry first = commits.next(world, after).orElseThrow();
    Instant end =
        first.time().truncatedTo(ChronoUnit.DAYS).plus(Duration.ofDays(1)).minusNanos(1_000);
    return Math.min(
        last, Math.max(first.commit(), log.head(new WorldAt(world.name(), commits.lastBy(end)))));
  }

  /** Adds what a place lacks of some events, and verifies all of them. Gives how many they are. */
  @CanIgnoreReturnValue
  long fill(WorldEntry world, long place, Source source, long after, long upTo) {
    EventTable table = open(world, place);
    if (!table.isOurs()) {
      throw new DorisGraphException(
          ErrorCode.WRITE_CONFLICT,
          "a copy of this database has just moved events to the lake; nothing is lost, so try again");
    }
    long copied = table.copiedUpTo();
    Digest sent = new Digest();
    try (Delta delta = table.newDelta()) {
      source.read(
          after,
          upTo,
          event -> {
            Record row = table.record(event);
            sent.add(row);
            if (event.commit() > copied) {
              delta.add(row);
            }
          });
      delta.apply();
    }
    if (upTo > copied) {
      table.commitUpTo(upTo);
    }
    Digest found = new Digest();
    open(world, place).read(after, upTo, Expressions.alwaysTrue(), found::add);
    if (found.count != sent.count || found.sum != sent.sum) {
      throw badCopy(world, upTo);
    }
    return sent.count;
  }

  static DorisGraphException badCopy(WorldEntry world, long upTo) {
    return badCopy("the events of %s up to commit %s".formatted(Texts.quote(world.name()), upTo));
  }

  static DorisGraphException badCopy(String what) {
    return new DorisGraphException(
        ErrorCode.ADAPTER_UNAVAILABLE,
        "the lake does not give back what was written to it, in "
            + what
            + "; nothing has been removed");
  }

  private EventTable relocate(
      WorldEntry world, EventTable from, boolean toWorldsBranch, Author author) {
    long named = placeOf(world);
    OptionalLong original = isOwn(world, from) ? OptionalLong.empty() : OptionalLong.of(from.place);
    long place = from.place;
    do {
      // Not random, so that the next attempt goes on where one has failed.
      place =
          Hashing.sha256()
              .newHasher()
              .putLong(identity.fingerprint())
              .putLong(place)
              .putBoolean(toWorldsBranch)
              .hash()
              .asLong();
      if (!toWorldsBranch) {
        LakeRef.branch(lake, lake.names.copyBranch(world.name(), place));
      }
    } while (!open(world, place).isOurs());

    Source source =
        (after, upTo, reader) ->
            from.read(
                after,
                upTo,
                Expressions.alwaysTrue(),
                row -> reader.accept(EventRecords.read(row)));
    for (long after = world.keptFrom(); after < world.movedTo(); ) {
      long upTo = endOfDay(world, after, world.movedTo());
      fill(world, place, source, after, upTo);
      after = upTo;
    }
    store.tiering(author).relocate(world, named, place, original);
    return open(world, place);
  }

  private boolean isOwn(WorldEntry world, EventTable table) {
    return table.isOurs() && table.place == placeOf(world);
  }

  private long placeOf(WorldEntry world) {
    return store.tiering(Author.UNKNOWN).placeOf(world);
  }

  private EventTable open(WorldEntry world, long place) {
    return new EventTable(lake, store, identity, world, place);
  }
}
