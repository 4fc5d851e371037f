package io.dorisgraph.internal.lake;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import io.dorisgraph.internal.layout.table.EventLog;
import io.dorisgraph.internal.metadata.WorldEntry;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.row.Event;
import io.dorisgraph.internal.sql.plan.WorldAt;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.worlds.EventArchive;
import io.dorisgraph.internal.worlds.EventTiering;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.iceberg.expressions.Expressions;

/**
 * Moves a world's events as they age: from the engine to the lake, and on to its cold bucket.
 * Nothing leaves a place before its copy has been read back.
 *
 * @param hot how long they stay in the engine
 * @param warm the age at which they go cold
 */
record Tiering(Store store, Lake lake, EventLocations locations, Duration hot, Duration warm)
    implements EventArchive {
  private static final int RECALLED_AT_ONCE = 10_000;
  private static final int RECALLED_CHARACTERS = 16 << 20;

  /** Iceberg makes no use of a longer list in skipping files and row groups. */
  private static final int IDS_AT_ONCE = 200;

  @Override
  public void read(WorldEntry world, Set<String> ids, Consumer<Event> reader) {
    lake.attempt(
        () -> {
          EventTable table = locations.openWhole(world);
          for (List<String> some : Iterables.partition(ids, IDS_AT_ONCE)) {
            table.read(
                world.keptFrom(),
                world.movedTo(),
                Expressions.in(EventRecords.ELEMENT, some),
                row -> reader.accept(EventRecords.read(row)));
          }
          return table;
        });
  }

  /** What has been brought back stays for as long as a new event would. */
  void moveUnlessRecalled(WorldEntry world) {
    if (store
        .positions()
        .of(recalled(world))
        .map(Instant::ofEpochMilli)
        .filter(time -> time.plus(hot).isAfter(Instant.now()))
        .isEmpty()) {
      lake.attempt(() -> move(world.name(), false, Author.UNKNOWN));
    }
  }

  /** Takes whether the database that this one is a copy of is gone. */
  synchronized ImmutableMap<String, Object> move(String name, boolean replaces, Author author) {
    store.catchUp();
    WorldEntry world = store.worlds().get(name);
    if (replaces) {
      locations.replaceOriginal(world, author);
    }
    EventTiering tiers = store.tiering(author);
    EventLog log = new EventLog(store.tables());
    long last = store.commitLog().lastReleased(name, Instant.now().minus(hot));
    long moved = 0;
    for (; world.readableFrom() < last; world = store.worlds().get(name)) {
      long place = locations.openOwn(world, author).place;
      long after = world.readableFrom();
      long upTo = locations.endOfDay(world, after, last);
      long copied =
          locations.fill(
              world,
              place,
              (from, to, reader) -> log.byElement(name, from, to, reader),
              after,
              upTo);
      if (copied != log.count(name, after, upTo)) {
        throw EventLocations.badCopy(world, upTo);
      }
      tiers.handOver(world, place, upTo);
      moved += copied;
    }
    long removed = 0;
    long cooled = 0;
    if (world.movedTo() > 0) {
      EventTable table = locations.openOwn(world, author);
      removed = tiers.deleteMoved(name);
      table.purge(world.keptFrom());
      cooled = table.cool(Instant.now().minus(warm));
    }
    return ImmutableMap.of(
        "world",
        name,
        "movedTo",
        world.movedTo(),
        "moved",
        moved,
        "removed",
        removed,
        "cooled",
        cooled);
  }

  /** Afterwards the world can be read as of that point, unless a purge has taken it. */
  synchronized ImmutableMap<String, Object> recall(WorldAt point, Author author) {
    WorldEntry world = store.worlds().get(point.name());
    long after = Math.max(world.keptFrom(), store.commitLog().head(point));
    AtomicLong count = new AtomicLong();
    if (after < world.movedTo()) {
      store.positions().set(recalled(world), System.currentTimeMillis());
      EventTiering tiers = store.tiering(author);
      List<Event> events = new ArrayList<>();
      AtomicLong characters = new AtomicLong();
      locations
          .openWhole(world)
          .read(
              after,
              world.movedTo(),
              Expressions.alwaysTrue(),
              row -> {
                Event event = EventRecords.read(row);
                events.add(event);
                count.incrementAndGet();
                if (characters.addAndGet(
                            2L * event.change().subject().attributes().document().length())
                        > RECALLED_CHARACTERS
                    || events.size() == RECALLED_AT_ONCE) {
                  tiers.putBack(world, events);
                  events.clear();
                  characters.set(0);
                }
              });
      if (!events.isEmpty()) {
        tiers.putBack(world, events);
      }
      tiers.takeBack(world, after, count.get());
    }
    WorldEntry now = store.worlds().get(point.name());
    return ImmutableMap.of(
        "world",
        now.name(),
        "recalled",
        count.get(),
        "readableFrom",
        Math.max(now.born(), now.readableFrom()));
  }

  private static String recalled(WorldEntry world) {
    return "lake/recalled/" + world.key();
  }
}
