package io.dorisgraph.internal.lake;

import com.google.common.collect.Comparators;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.background.BackgroundJob;
import io.dorisgraph.internal.metadata.WorldEntry;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.worlds.ScratchNames;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;

/**
 * Runs an action on every world once per period. The time of the last run is stored in the
 * database, so neither a restart nor a second server repeats it early.
 */
record PeriodicWorldTask(Store store, String position, Duration period, Consumer<WorldEntry> action)
    implements BackgroundJob.Work {
  private static final Duration SHORTEST_REST = Duration.ofMillis(500);

  @Override
  public Duration step() {
    Instant now = Instant.now();
    Instant due = Instant.ofEpochMilli(store.positions().of(position).orElse(0L)).plus(period);
    if (now.isBefore(due)) {
      return Comparators.min(Duration.between(now, due), period).plus(SHORTEST_REST);
    }
    RuntimeException failure = null;
    for (WorldEntry world : store.worlds().all()) {
      try {
        if (!ScratchNames.isScratch(world.name())) {
          action.accept(world);
        }
      } catch (DorisGraphException e) {
        // One world's trouble must not keep the others waiting.
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
    store.positions().set(position, now.toEpochMilli());
    return SHORTEST_REST;
  }
}
