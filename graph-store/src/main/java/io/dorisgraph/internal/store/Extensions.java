package io.dorisgraph.internal.store;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What adapters have added to a store. All of it is set before the store is first used. */
public final class Extensions {
  private volatile CommitLock turns = () -> () -> {};
  private volatile @Nullable SharedCache cache;
  private volatile @Nullable EventArchive archive;

  Extensions() {}

  public void takeTurnsBy(CommitLock given) {
    turns = given;
  }

  public void shareReadsThrough(SharedCache given) {
    cache = given;
  }

  public void findMovedEventsIn(EventArchive given) {
    archive = given;
  }

  public Optional<EventArchive> archive() {
    return Optional.ofNullable(archive);
  }

  CommitLock turns() {
    return turns;
  }

  Optional<SharedCache> cache() {
    return Optional.ofNullable(cache);
  }
}
