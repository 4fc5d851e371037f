package io.dorisgraph.internal.store;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.engine.Failures;
import io.dorisgraph.internal.layout.Commit;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.row.Change;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Predicate;

/**
 * The one writer of a process. It takes all the transactions that are waiting, checks each for
 * conflicts, and writes those that pass as one commit. If another process has taken that commit's
 * number, it checks them again under the next.
 */
final class Sequencer implements AutoCloseable {
  private static final int MAX_GROUP_CHANGES = 1_000;
  private static final int MAX_ROUNDS = 100;

  private record Request(
      Map<String, List<Change>> changes, long readAfter, CompletableFuture<Void> outcome) {
    int size() {
      return changes.values().stream().mapToInt(List::size).sum();
    }
  }

  private final Tables tables;
  private final Catalog catalog;
  private final ElementReader reader;

  private final Queue<Request> waiting = new ConcurrentLinkedQueue<>();

  /** A thread of its own, so that interrupting one request cannot break off the commit of many. */
  private final ExecutorService writer =
      Executors.newSingleThreadExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("dorisgraph-sequencer").build());

  Sequencer(Tables tables, Catalog catalog, ElementReader reader) {
    this.tables = tables;
    this.catalog = catalog;
    this.reader = reader;
  }

  void commit(Map<String, List<Change>> changesByWorld, long readAfter) {
    Request request = new Request(changesByWorld, readAfter, new CompletableFuture<>());
    synchronized (waiting) {
      if (writer.isShutdown()) {
        throw Failures.closed();
      }
      waiting.add(request);
      // Each request brings a turn, and each turn settles at least the oldest request.
      start(this::writeGroup);
    }
    Waits.join(request.outcome());
  }

  /** Publishes a stage, once the check, which no other commit can get in after, has passed. */
  void publish(String stage, String world, Set<KeySummary.Use> uses, Runnable check) {
    Waits.join(
        CompletableFuture.runAsync(
            () -> {
              for (int round = 1; ; round++) {
                long number = nextNumber(round);
                check.run();
                if (write(
                    number,
                    Map.of(),
                    Map.of(world, uses),
                    commit -> tables.publish(stage, world, commit))) {
                  return;
                }
              }
            },
            this::start));
  }

  /** Lets the commits that are under way end. */
  @Override
  public void close() {
    synchronized (waiting) {
      writer.shutdown();
    }
    Uninterruptibles.awaitTerminationUninterruptibly(writer);
  }

  private void start(Runnable task) {
    try {
      writer.execute(task);
    } catch (RejectedExecutionException e) {
      throw Failures.closed();
    }
  }

  private void writeGroup() {
    Map<String, Footprint> footprints = new HashMap<>();
    List<Request> group = takeGroup(footprints);
    try {
      for (int round = 1; !group.isEmpty(); round++) {
        long number = nextNumber(round);
        // Where nothing can have been written since the transactions began, nothing can conflict.
        if (tables.format().isShared()
            || group.stream().anyMatch(request -> request.readAfter() != number - 1)) {
          Map<String, Conflicts> states =
              Maps.toMap(
                  footprints.keySet(),
                  world ->
                      new Conflicts(
                          reader,
                          world,
                          requireNonNull(footprints.get(world)),
                          tables.format().isShared()));
          group.removeIf(request -> !passes(request, states));
        }
        Map<String, List<Change>> changes = new LinkedHashMap<>();
        group.forEach(
            request ->
                request
                    .changes()
                    .forEach(
                        (world, some) ->
                            changes
                                .computeIfAbsent(world, unused -> new ArrayList<>())
                                .addAll(some)));
        if (group.isEmpty()
            || write(
                number,
                changes,
                ImmutableMap.copyOf(Maps.transformValues(changes, KeySummary::usesIn)),
                tables::write)) {
          group.forEach(request -> request.outcome().complete(null));
          return;
        }
      }
    } catch (RuntimeException | Error e) {
      group.forEach(request -> request.outcome().completeExceptionally(e));
    }
  }

  /** Takes waiting requests whose order makes no difference. The others wait for a later turn. */
  private List<Request> takeGroup(Map<String, Footprint> footprints) {
    List<Request> group = new ArrayList<>();
    int size = 0;
    for (Iterator<Request> requests = waiting.iterator();
        requests.hasNext() && size < MAX_GROUP_CHANGES; ) {
      Request request = requests.next();
      Map<String, Footprint> own =
          ImmutableMap.copyOf(Maps.transformValues(request.changes(), Footprint::of));
      boolean meets =
          own.entrySet().stream()
              .anyMatch(
                  world ->
                      footprints.containsKey(world.getKey())
                          && footprints.get(world.getKey()).meets(world.getValue()));
      if (group.isEmpty() || (!meets && size + request.size() <= MAX_GROUP_CHANGES)) {
        own.forEach(
            (world, footprint) ->
                footprints
                    .computeIfAbsent(world, unused -> Footprint.of(List.of()))
                    .addAll(footprint));
        group.add(request);
        size += request.size();
        requests.remove();
      }
    }
    return group;
  }

  private static boolean passes(Request request, Map<String, Conflicts> states) {
    try {
      request
          .changes()
          .forEach((world, changes) -> requireNonNull(states.get(world)).check(changes));
      return true;
    } catch (DorisGraphException e) {
      request.outcome().completeExceptionally(e);
      return false;
    }
  }

  /**
   * The number after the last commit that the checks will see. If they miss one, even one of our
   * own that is not visible yet, then that has this number, and wins it.
   */
  private long nextNumber(int round) {
    if (round > MAX_ROUNDS) {
      throw new DorisGraphException(
          ErrorCode.WRITE_CONFLICT,
          "other processes kept committing first; nothing was written, so try again when they are less busy");
    }
    return catalog.catchUp() + 1;
  }

  private boolean write(
      long number,
      Map<String, List<Change>> changes,
      Map<String, Set<KeySummary.Use>> uses,
      Predicate<Commit> writer) {
    Commit commit =
        new Commit(number, Instant.now(), UUID.randomUUID().toString(), changes, new ArrayList<>());
    Map<String, Set<String>> topics =
        Maps.toMap(
            uses.keySet(),
            world ->
                changes.containsKey(world) ? Topics.of(changes.get(world)) : Set.of(Topics.ALL));
    uses.forEach(
        (world, used) ->
            commit
                .records()
                .addAll(catalog.announce(commit, world, used, requireNonNull(topics.get(world)))));
    commit.records().add(Events.of(changes, number, commit.time()));
    List<Change> all = changes.values().stream().flatMap(List::stream).toList();
    Stopwatch watch = Stopwatch.createStarted();
    boolean written =
        catalog
            .clock()
            .during(
                uses.keySet(),
                all,
                () -> catalog.touches().during(number, topics, () -> writer.test(commit)));
    if (written) {
      if (watch.elapsed().compareTo(Tables.COMMIT_PATIENCE) >= 0) {
        catalog.await(number);
      }
      catalog.confirm(number, uses);
    }
    return written;
  }
}
