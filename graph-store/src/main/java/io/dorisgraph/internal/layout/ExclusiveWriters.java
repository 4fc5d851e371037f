package io.dorisgraph.internal.layout;

import io.dorisgraph.internal.metadata.WorldEntry;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.sql.plan.WorldAt;
import java.time.Duration;
import java.util.Optional;

/** Only DorisGraph writes. The commit log is complete, and a fork is an overlay on its parent. */
record ExclusiveWriters() implements WriterPolicy {
  @Override
  public boolean startsFrom(Change change, ElementRow stored) {
    return change.before() != null && stored.commit() == change.before().commit();
  }

  @Override
  public void guard(Runnable check) {}

  @Override
  public boolean logsEveryWrite() {
    return true;
  }

  @Override
  public Duration cacheLife(Duration ttl) {
    return Duration.ofNanos(Long.MAX_VALUE);
  }

  @Override
  public boolean keepsPast() {
    return true;
  }

  @Override
  public Optional<WorldAt> inheritsFrom(WorldEntry world) {
    return Optional.ofNullable(world.parent())
        .map(parent -> new WorldAt(parent, world.forkPoint()));
  }

  @Override
  public Optional<String> mergeBaseCopy(WorldEntry world) {
    return Optional.empty();
  }
}
