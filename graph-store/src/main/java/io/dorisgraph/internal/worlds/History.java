package io.dorisgraph.internal.worlds;

import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.layout.table.HistoryTable;
import io.dorisgraph.internal.metadata.HistoryEntry;
import io.dorisgraph.internal.metadata.HistorySubject;
import io.dorisgraph.internal.metadata.WorldEntry;
import io.dorisgraph.internal.sql.plan.WorldAt;
import io.dorisgraph.internal.store.catalog.WorldCatalog;
import io.dorisgraph.internal.store.stream.CommitStream;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** Reads the events of elements from the engine, and from the archive if some have been moved. */
public record History(
    Tables tables, CommitStream commits, WorldCatalog worlds, Optional<EventArchive> archive) {
  /** The events of each subject in turn, newest first, and at most so many of each. */
  public Iterator<HistoryEntry> of(WorldAt world, List<HistorySubject> subjects, long limit) {
    while (true) {
      WorldEntry seen = worlds.get(world.name());
      Iterator<HistoryEntry> recent =
          new HistoryTable(tables).read(seen, world.commit(), subjects, limit);
      commits.catchUp();
      if (worlds.get(world.name()).movedTo() == seen.movedTo()) {
        return seen.hasMoved(seen.movedTo())
            ? new MovedHistory(archive, tables.writers(), seen, world.commit(), subjects, limit)
                .after(recent)
            : recent;
      }
      // Events have been moved meanwhile. Reading to the end frees the connection.
      recent.forEachRemaining(outdated -> {});
    }
  }
}
