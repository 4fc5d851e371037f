package io.dorisgraph.internal.graphindex;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.background.BackgroundJob;
import io.dorisgraph.internal.background.Scheduler;
import io.dorisgraph.internal.store.Store;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A copy of the worlds' structure and of the properties that queries read, in memory. It is built
 * in the background, part by part as queries ask for them, and can be thrown away at any time.
 */
public final class GraphIndex {
  /** At most one part in so many of the time goes into building a world that keeps changing. */
  private static final int PAYBACK = 4;

  private static final int MAX_WAITING = 1_000;

  /** A snapshot, and a moment of the store's clock at which it was true. */
  public record Current(Snapshot snapshot, long moment) {}

  /**
   * Its size.
   *
   * @param adjacencyBytes the part of it that is neither ids nor properties
   */
  public record Statistics(long bytes, long adjacencyBytes, long edges) {}

  private record Request(String world, Set<IndexPart> parts) {}

  private final WorldIndexes indexes;
  private final IndexBuilder builder;
  private final boolean buildsInBackground;
  private final Set<Request> waiting = ConcurrentHashMap.newKeySet();
  private final Semaphore work = new Semaphore(0);
  private final Supplier<BackgroundJob> job;

  /**
   * @param tableVersion differs after anyone's write, and is missing if the engine cannot say
   * @param buildsInBackground false for a process that ends before an index would pay
   */
  public GraphIndex(
      Store store,
      Supplier<Optional<String>> tableVersion,
      Scheduler scheduler,
      boolean buildsInBackground) {
    this.indexes = new WorldIndexes(store, tableVersion, work::release);
    this.builder = new IndexBuilder(store, indexes);
    this.buildsInBackground = buildsInBackground;
    this.job =
        Suppliers.memoize(
            () -> {
              BackgroundJob started = scheduler.newJob("Building the graph index", this::step);
              started.start();
              return started;
            });
    store.commits().subscribe(indexes);
  }

  /** Whether the parts have been built. They may turn out to be out of date. */
  public boolean holds(String world, Set<IndexPart> parts) {
    WorldIndex index = indexes.get(world);
    Snapshot snapshot = index == null ? null : index.snapshot();
    return snapshot != null && snapshot.hasAll(parts);
  }

  /** The world as of its last commit, if the parts have been built. */
  public @Nullable Current current(String world, Set<IndexPart> parts) {
    WorldIndex index = indexes.get(world);
    if (index == null || index.snapshot() == null) {
      return null;
    }
    long moment = indexes.refresh(index, true);
    Snapshot snapshot = index.snapshot();
    index.noteUse(parts);
    return snapshot != null && snapshot.hasAll(parts) ? new Current(snapshot, moment) : null;
  }

  /** Has the parts built in the background, and says why they cannot be used now. */
  @CanIgnoreReturnValue
  public String request(String world, Set<IndexPart> parts) {
    Optional<String> obstacle = obstacle(world, parts);
    if (obstacle.isEmpty()
        && waiting.size() < MAX_WAITING
        && waiting.add(new Request(world, parts))) {
      var unused = job.get();
      work.release();
    }
    return obstacle.orElse("the graph index does not hold all that it reads yet");
  }

  /** Why the parts are not going to be built in the background, if so. */
  public Optional<String> obstacle(String world, Set<IndexPart> parts) {
    WorldIndex index = indexes.get(world);
    if (index != null && index.isDropped() && index.isTooSoonToRebuild(PAYBACK)) {
      return Optional.of("the world changes faster than the graph index can be built");
    }
    return builder
        .refusal(world, parts)
        .or(
            () ->
                buildsInBackground
                    ? Optional.empty()
                    : Optional.of("a single command builds no graph index"));
  }

  /** Builds the parts in this thread, if they can be. */
  public void build(String world, Set<IndexPart> parts) {
    var unused = job.get();
    builder.build(world, parts);
  }

  public Statistics statistics() {
    List<EdgeTable> tables =
        indexes.all().stream()
            .flatMap(index -> Stream.ofNullable(index.snapshot()))
            .flatMap(snapshot -> snapshot.edges(Set.of()).stream())
            .toList();
    return new Statistics(
        builder.bytes(),
        tables.stream().mapToLong(EdgeTable::adjacencyBytes).sum(),
        tables.stream().mapToLong(EdgeTable::count).sum());
  }

  /** Frees all its memory. Queries have it built again. */
  public void clear() {
    indexes.all().forEach(indexes::forget);
  }

  private Duration step() {
    try {
      work.acquire();
    } catch (InterruptedException e) {
      return Duration.ZERO;
    }
    work.drainPermits();
    if (builder.needsMaintenance()) {
      builder.maintain();
    }

    Request request = Iterables.getFirst(waiting, null);
    if (request == null) {
      return Duration.ZERO;
    }
    try {
      if (obstacle(request.world, request.parts).isEmpty()) {
        builder.build(request.world, request.parts);
      }
    } finally {
      waiting.remove(request);
      work.release();
    }
    return Duration.ZERO;
  }
}
