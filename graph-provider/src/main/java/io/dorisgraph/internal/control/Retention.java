package io.dorisgraph.internal.control;

import com.google.common.collect.Comparators;
import io.dorisgraph.internal.background.Scheduler;
import io.dorisgraph.internal.metadata.WorldEntry;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.store.Store;
import java.time.Duration;
import java.time.Instant;

/** The background job that purges each world's history once it is older than the setting allows. */
public final class Retention {

  /** So that a short command does not begin a purge. */
  private static final Duration SHORTEST_WAIT = Duration.ofSeconds(5);

  private static final Duration LONGEST_WAIT = Duration.ofHours(1);

  private Retention() {}

  public static void schedule(Store store, Scheduler scheduler) {
    store
        .resources()
        .retention()
        .filter(unused -> store.tables().whyReadOnly().isEmpty())
        .ifPresent(
            keep -> scheduler.every("Purging old history", period(keep), () -> purge(store, keep)));
  }

  private static Duration period(Duration keep) {
    return Comparators.max(SHORTEST_WAIT, Comparators.min(LONGEST_WAIT, keep.dividedBy(10)));
  }

  private static void purge(Store store, Duration keep) {
    for (WorldEntry world : store.worlds().all()) {
      store.purge(Author.UNKNOWN).run(world.name(), Instant.now().minus(keep));
    }
  }
}
