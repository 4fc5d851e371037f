package io.dorisgraph.internal.worlds;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.layout.table.EventDeletion;
import io.dorisgraph.internal.layout.table.EventLog;
import io.dorisgraph.internal.layout.table.EventRows;
import io.dorisgraph.internal.layout.table.Positions;
import io.dorisgraph.internal.metadata.CommitReason;
import io.dorisgraph.internal.metadata.WorldEntry;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Event;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.store.catalog.WorldCatalog;
import io.dorisgraph.internal.store.commit.Sequencer;
import io.dorisgraph.internal.store.stream.CommitStream;
import io.dorisgraph.internal.value.PropertyEncoding;
import io.dorisgraph.internal.value.Texts;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The engine's side of moving a world's old events to the {@link EventArchive}, and back. */
public record EventTiering(
    Tables tables, CommitStream commits, WorldCatalog worlds, Sequencer sequencer, Author author) {
  /** The number by which the archive knows the place of a world's events. At first it is 0. */
  public long placeOf(WorldEntry world) {
    return new Positions(tables).of(placeName(world)).orElse(0L);
  }

  /** The place that this database read before it had one of its own, if it is a copy. */
  public Optional<Long> originalsPlaceOf(WorldEntry world) {
    return new Positions(tables).of(originalsPlaceName(world));
  }

  /**
   * Says that another place has a verified copy of all that has been moved.
   *
   * @param original the place that it was copied from, if that is another database's
   */
  public void relocate(WorldEntry seen, long from, long to, OptionalLong original) {
    sequencer.commitAlone(
        batch -> {
          batch.concern(seen.name(), CommitReason.TIER, author);
          batch.advance(placeName(unmoved(seen, from)), to);
          original.ifPresent(place -> batch.advance(originalsPlaceName(seen), place));
          return to;
        });
  }

  /** Says that the archive answers for the events up to a commit, whose copy has been verified. */
  public void handOver(WorldEntry seen, long place, long upTo) {
    sequencer.commitAlone(
        batch -> {
          batch.concern(seen.name(), CommitReason.TIER, author);
          batch.add(unmoved(seen, place).tieredAt(batch.number(), upTo));
          return upTo;
        });
  }

  /**
   * Removes what has been handed over and no pin needs, and returns how many events that were. The
   * deletes are part of a commit, so they come to nothing if another process has brought events
   * back meanwhile.
   */
  public long deleteMoved(String name) {
    return sequencer.commitAlone(
        batch -> {
          WorldEntry world = worlds.get(name);
          boolean isVisible = commits.lastCommit() >= world.commit();
          long removed =
              isVisible && world.hasMoved(world.movedTo())
                  ? EventDeletion.of(tables, name, world.movedTo(), worlds.pins(world))
                      .forEachDelete(batch::add)
                  : 0;
          if (removed > 0) {
            batch.concern(name, CommitReason.TIER, author);
          }
          return removed;
        });
  }

  /** Puts moved events back, unless they are there. No read heeds them before {@link #takeBack}. */
  public void putBack(WorldEntry seen, List<Event> events) {
    sequencer.commitAlone(
        batch -> {
          Set<String> present = new EventLog(tables).present(unmoved(seen).name(), events);
          List<Event> missing =
              events.stream()
                  .filter(event -> !present.contains(event.id()))
                  .map(this::stored)
                  .toList();
          if (!missing.isEmpty()) {
            batch.concern(seen.name(), CommitReason.TIER, author);
            batch.add(EventRows.again(missing));
          }
          return missing;
        });
  }

  /** Says that the engine answers again for the events after a commit, which are so many. */
  public void takeBack(WorldEntry seen, long after, long count) {
    sequencer.commitAlone(
        batch -> {
          WorldEntry world = unmoved(seen);
          if (new EventLog(tables).count(world.name(), after, world.movedTo()) != count) {
            throw overtaken(seen);
          }
          batch.concern(world.name(), CommitReason.TIER, author);
          batch.add(world.tieredAt(batch.number(), after));
          return count;
        });
  }

  private static String placeName(WorldEntry world) {
    return "archive/place/" + world.key();
  }

  private static String originalsPlaceName(WorldEntry world) {
    return "archive/original/" + world.key();
  }

  private WorldEntry unmoved(WorldEntry seen, long place) {
    if (placeOf(seen) != place) {
      throw overtaken(seen);
    }
    return unmoved(seen);
  }

  private WorldEntry unmoved(WorldEntry seen) {
    WorldEntry world = worlds.get(seen.name());
    if (world.born() != seen.born() || world.movedTo() != seen.movedTo()) {
      throw overtaken(seen);
    }
    return world;
  }

  private Event stored(Event event) {
    Change change = event.change();
    return new Event(
        event.id(),
        event.world(),
        event.commit(),
        event.time(),
        new Change(
            change.entity(),
            change.id(),
            stored(change.before()),
            stored(change.after()),
            change.author()));
  }

  private @Nullable ElementRow stored(@Nullable ElementRow row) {
    if (row == null) {
      return null;
    }
    ElementRow restated = row.with(tables.asStored(row.attributes(), PropertyEncoding.PLAIN));
    return ElementRow.read(
        row.entity(), field -> (field == Field.COMMIT ? row : restated).get(field), false);
  }

  private static DorisGraphException overtaken(WorldEntry world) {
    return new DorisGraphException(
        ErrorCode.WRITE_CONFLICT,
        "the events of the world %s were moved or purged meanwhile; nothing is lost, so try again"
            .formatted(Texts.quote(world.name())));
  }
}
