package io.dorisgraph.internal.worlds;

import io.dorisgraph.internal.layout.table.EventDeletion;
import io.dorisgraph.internal.metadata.CommitReason;
import io.dorisgraph.internal.metadata.WorldEntry;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.store.commit.Sequencer;
import io.dorisgraph.internal.store.commit.WriteBatch;
import java.time.Instant;

/**
 * Removes the old events of a world, except the before-images that its pins need. It first commits
 * how far back the world can be read, so no read ever misses an event without being refused.
 */
public record Purge(CommitLog log, Sequencer sequencer, Author author) {

  /** What a purge has done: the first commit that can still be read, and how many events went. */
  public record Summary(long keptFrom, long events) {}

  private record Plan(long commit, EventDeletion deletion) {}

  /** Afterwards the world can still be read as of that time, and of any later one. */
  public Summary run(String world, Instant before) {
    Plan plan = sequencer.commitAlone(batch -> plan(batch, world, before));
    if (log.commits().lastCommit() < plan.commit()) {
      return new Summary(plan.deletion().upTo(), 0);
    }
    // Two purges at once would each count the same events.
    synchronized (log) {
      return new Summary(plan.deletion().upTo(), plan.deletion().run());
    }
  }

  private Plan plan(WriteBatch batch, String name, Instant before) {
    WorldEntry world = log.worlds().get(name);
    long keptFrom = Math.max(world.keptFrom(), log.lastReleased(name, before));
    boolean moves = keptFrom > world.keptFrom();
    if (moves) {
      batch.concern(name, CommitReason.PURGE, author);
      batch.add(world.purgedAt(batch.number(), keptFrom));
    }
    return new Plan(
        moves ? batch.number() : batch.number() - 1,
        EventDeletion.of(log.tables(), name, keptFrom, log.worlds().pins(world)));
  }
}
