package io.dorisgraph.internal.views;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.layout.EngineFeature;
import io.dorisgraph.internal.metadata.PathView;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.structure.Workspace;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that refreshes views when they are due, and looks after the automatic ones. */
public final class ViewMaintenance implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ViewMaintenance.class);
  private static final Duration TICK = Duration.ofSeconds(1);
  private static final Duration REVIEW = Duration.ofSeconds(5);
  private static final Duration RELOAD = Duration.ofSeconds(30);
  private static final Duration AFTER_FAILURE = Duration.ofMinutes(1);

  private static final Duration AFTER_REFUSAL = Duration.ofHours(6);

  /**
   * A view rests for this many times as long as its refresh took, so that writes cannot keep it
   * busy.
   */
  private static final int REST = 4;

  private final Store store;
  private final Views views;
  private final Map<String, Instant> notBefore = new HashMap<>();
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("dorisgraph-views").build());

  private ViewMaintenance(Workspace home, Views views) {
    this.store = home.store();
    this.views = views;
    if (store.has(EngineFeature.MULTI_PROCESS)) {
      every(RELOAD, () -> store.tables().engine().poll(store.views()::reload));
    }
    if (store.tables().whyReadOnly().isEmpty()) {
      every(TICK, this::refreshWhatIsDue);
      if (store.resources().autoViewRows() > 0) {
        every(REVIEW, new AutomaticViews(home, views)::review);
      }
    }
  }

  public static ViewMaintenance start(Workspace home, Views views) {
    ViewMaintenance maintenance = new ViewMaintenance(home, views);
    return home.shared(ViewMaintenance.class, () -> maintenance);
  }

  /** For a process that must leave the views of an open graph alone. */
  public static void stop(Workspace home) {
    home.shared(
            ViewMaintenance.class,
            () -> {
              throw new IllegalStateException("each graph starts its upkeep as it opens");
            })
        .close();
  }

  /** Breaks off a refresh that is under way. */
  @Override
  public void close() {
    thread.shutdownNow();
    Uninterruptibles.awaitTerminationUninterruptibly(thread);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failures.
  private void every(Duration period, Runnable task) {
    thread.scheduleWithFixedDelay(
        () -> {
          try {
            task.run();
          } catch (RuntimeException e) {
            if (!thread.isShutdown()) {
              LOG.warn("Views could not be kept up: {}", e.getMessage());
            }
          }
        },
        period.toMillis(),
        period.toMillis(),
        TimeUnit.MILLISECONDS);
  }

  private void refreshWhatIsDue() {
    if (store.views().all().stream().noneMatch(this::isDue)) {
      return;
    }
    store.catchUp();
    if (next().isPresent()) {
      // Another process may have refreshed it.
      store.views().reload();
      next().ifPresent(this::refresh);
    }
  }

  /** The one that has waited longest. */
  private Optional<PathView> next() {
    return store.views().all().stream()
        .filter(view -> isDue(view) && views.whyStale(view).isPresent())
        .min(Comparator.comparing(view -> notBefore.getOrDefault(view.id(), Instant.MIN)));
  }

  private boolean isDue(PathView view) {
    Duration interval =
        requireNonNullElse(Refresh.parse(view.refresh()), Refresh.MANUAL).interval();
    PathView.Build build = view.build();
    Instant now = Instant.now();
    return interval != null
        && now.isAfter(notBefore.getOrDefault(view.id(), Instant.MIN))
        && (build == null || now.isAfter(build.time().plus(interval)));
  }

  private void refresh(PathView view) {
    Stopwatch watch = Stopwatch.createStarted();
    notBefore.put(view.id(), Instant.now().plus(AFTER_FAILURE));
    try {
      views.refresh(view);
    } catch (DorisGraphException e) {
      if (e.code() == ErrorCode.LIMIT_EXCEEDED || e.code() == ErrorCode.FORBIDDEN) {
        notBefore.put(view.id(), Instant.now().plus(AFTER_REFUSAL));
      }
      throw e;
    }
    notBefore.put(view.id(), Instant.now().plus(watch.elapsed().multipliedBy(REST)));
  }
}
