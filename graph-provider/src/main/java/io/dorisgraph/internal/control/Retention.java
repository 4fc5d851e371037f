package io.dorisgraph.internal.control;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.dorisgraph.internal.metadata.WorldEntry;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that purges each world's history once it is older than the setting allows. */
public final class Retention implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Retention.class);

  /** So that a short command does not begin a purge. */
  private static final Duration SHORTEST_WAIT = Duration.ofSeconds(5);

  private static final Duration LONGEST_WAIT = Duration.ofHours(1);

  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("dorisgraph-retention").build());

  private final Store store;

  public Retention(Store store) {
    this.store = store;
  }

  /** Comes once the adapters have said which events they still need. */
  public void start() {
    store
        .resources()
        .retention()
        .filter(unused -> store.tables().whyReadOnly().isEmpty())
        .ifPresent(this::schedule);
  }

  @Override
  public void close() {
    thread.shutdownNow();
    Uninterruptibles.awaitTerminationUninterruptibly(thread);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failures.
  private void schedule(Duration keep) {
    long wait =
        Comparators.max(SHORTEST_WAIT, Comparators.min(LONGEST_WAIT, keep.dividedBy(10)))
            .toMillis();
    thread.scheduleWithFixedDelay(() -> purge(keep), wait, wait, TimeUnit.MILLISECONDS);
  }

  private void purge(Duration keep) {
    try {
      for (WorldEntry world : store.worlds().all()) {
        store.purge(Author.UNKNOWN).run(world.name(), Instant.now().minus(keep));
      }
    } catch (RuntimeException e) {
      if (!thread.isShutdown()) {
        LOG.warn("Old history could not be purged: {}", e.getMessage());
      }
    }
  }
}
