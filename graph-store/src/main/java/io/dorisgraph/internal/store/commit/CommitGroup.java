package io.dorisgraph.internal.store.commit;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.store.check.CommitCheck;
import io.dorisgraph.internal.store.transaction.CommitRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/**
 * Transactions that share one commit. Their write sets do not overlap, so their order does not
 * matter.
 */
record CommitGroup(List<CommitRequest> requests) {
  static final CommitGroup NONE = new CommitGroup(List.of());

  private static final int MAX_CHANGES = 1_000;

  /** Those that may be written, and why each of the others may not. */
  record Outcome(
      List<CommitRequest> passed, Map<CompletableFuture<Void>, DorisGraphException> refused) {
    Map<String, List<Change>> changes() {
      if (passed.size() == 1) {
        return passed.get(0).changes();
      }
      Map<String, List<Change>> all = new LinkedHashMap<>();
      for (CommitRequest request : passed) {
        request
            .changes()
            .forEach(
                (world, some) ->
                    all.computeIfAbsent(world, unused -> new ArrayList<>()).addAll(some));
      }
      return all;
    }

    /** Call this after the write, so that a refused transaction sees the winner when it retries. */
    void complete() {
      passed.forEach(request -> request.outcome().complete(null));
      refused.forEach(CompletableFuture::completeExceptionally);
    }
  }

  /** Takes the oldest request, and all that do not overlap it. The others stay queued. */
  static CommitGroup takeFrom(Queue<CommitRequest> waiting) {
    CommitRequest oldest = waiting.element();
    if (oldest.isLarge() || oldest.size() >= MAX_CHANGES) {
      return new CommitGroup(List.of(waiting.remove()));
    }
    List<CommitRequest> taken = new ArrayList<>();
    Map<String, WriteSet> writeSets = new HashMap<>();
    int size = 0;
    for (Iterator<CommitRequest> queue = waiting.iterator();
        queue.hasNext() && size < MAX_CHANGES; ) {
      CommitRequest request = queue.next();
      if (request.isLarge() || size + request.size() > MAX_CHANGES) {
        continue;
      }
      Map<String, WriteSet> own =
          ImmutableMap.copyOf(Maps.transformValues(request.changes(), WriteSet::of));
      if (!overlap(writeSets, own)) {
        own.forEach(
            (world, writeSet) ->
                writeSets
                    .computeIfAbsent(world, unused -> WriteSet.of(List.of()))
                    .addAll(writeSet));
        taken.add(request);
        size += request.size();
        queue.remove();
      }
    }
    return new CommitGroup(taken);
  }

  /** A {@link CommitRequest#isLarge large} transaction has a group to itself. */
  boolean isLarge() {
    return requests.get(0).isLarge();
  }

  /** Fails the matching requests, and returns the others. */
  CommitGroup fail(Predicate<CommitRequest> which, Throwable failure) {
    requests.stream()
        .filter(which)
        .forEach(request -> request.outcome().completeExceptionally(failure));
    return new CommitGroup(requests.stream().filter(which.negate()).toList());
  }

  Outcome check(List<CommitCheck> checks) {
    Outcome outcome = new Outcome(new ArrayList<>(), new HashMap<>());
    for (CommitRequest request : requests) {
      try {
        checks.forEach(check -> check.verify(request));
        if (requests.size() > 1) {
          checks.forEach(check -> check.admit(request));
        }
        outcome.passed.add(request);
      } catch (DorisGraphException e) {
        outcome.refused.put(request.outcome(), e);
      }
    }
    return outcome;
  }

  private static boolean overlap(Map<String, WriteSet> writeSets, Map<String, WriteSet> others) {
    return others.entrySet().stream()
        .anyMatch(
            world ->
                writeSets.containsKey(world.getKey())
                    && writeSets.get(world.getKey()).overlaps(world.getValue()));
  }
}
