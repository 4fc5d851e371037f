package io.dorisgraph.internal.kafka;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.metadata.CommitReason;
import io.dorisgraph.internal.metadata.WorldEntry;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.sql.schema.WorldNames;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.commit.WriteBatch;
import io.dorisgraph.internal.store.transaction.VertexLookup;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes a batch of messages as one commit, which also holds their offsets. */
final class Ingestion {
  /** Stands in the events for whoever has sent a message. */
  static final String USER = "kafka";

  private static final Duration ROUND = Duration.ofMinutes(1);

  /** What has come of planning a commit. */
  private enum Plan {
    WRITTEN,
    /**
     * Dead letters go first, and not on the sequencer's thread, where Kafka would hold up all
     * commits.
     */
    HAS_REJECTS,
    MUST_SPLIT
  }

  private final Store store;
  private final VertexLookup lookup;
  private final DeadLetters deadLetters;
  private final Duration waitForEnds;
  private final KnownLabels labels;

  /** The vertices up to this commit have been given the edges that waited for them. */
  private long releasedUpTo = -1;

  private Instant nextRound = Instant.MIN;

  Ingestion(Store store, VertexLookup lookup, DeadLetters deadLetters, Duration waitForEnds) {
    this.store = store;
    this.lookup = lookup;
    this.deadLetters = deadLetters;
    this.waitForEnds = waitForEnds;
    this.labels = new KnownLabels(store);
  }

  void write(List<Message> batch, Offsets offsets) {
    if (!batch.isEmpty()) {
      commit(batch, offsets);
    }
  }

  /**
   * An end may have come in any way. Other programs' rows come without a commit.
   *
   * @param isRound whether to give up old edges, whose ends must not be among the unread messages
   */
  void tendWaitingEdges(boolean isRound) {
    store.catchUp();
    long last = store.lastCommit();
    for (WorldEntry world : isRound ? store.worlds().all() : store.worlds().listed()) {
      WaitingEdges waiting = new WaitingEdges(store, world);
      if (isRound || store.hasMoved(world.name(), releasedUpTo)) {
        waiting.release(labels);
      }
      if (isRound) {
        waiting.expire(Instant.now().minus(waitForEnds), deadLetters::sendExpired);
      }
    }
    releasedUpTo = last;
    nextRound =
        isRound
            ? Instant.now().plus(Comparators.min(ROUND, waitForEnds.plusSeconds(1)))
            : nextRound;
  }

  boolean wantsRound() {
    return !Instant.now().isBefore(nextRound);
  }

  void close() {
    deadLetters.close();
  }

  private void commit(List<Message> batch, Offsets offsets) {
    Map<String, Long> next = offsets.after(batch);
    Plan plan;
    do {
      deadLetters.sendRejected(batch);
      plan =
          store.commitAlone(
              writes -> plan(batch, writes, () -> offsets.advance(next, writes, store)));
    } while (plan == Plan.HAS_REJECTS);
    if (plan == Plan.WRITTEN) {
      offsets.stored().putAll(next);
    } else {
      Lists.partition(batch, (batch.size() + 1) / 2).forEach(half -> commit(half, offsets));
    }
  }

  private Plan plan(List<Message> batch, WriteBatch writes, Runnable advance) {
    advance.run();
    Map<String, List<UpdateResolver.Step>> steps = new LinkedHashMap<>();
    for (Message message : batch) {
      message
          .updates()
          .forEach(
              update ->
                  steps
                      .computeIfAbsent(update.world(), unused -> new ArrayList<>())
                      .add(new UpdateResolver.Step(message, update)));
    }
    List<UpdateResolver.Outcome> outcomes = new ArrayList<>();
    boolean rejects = false;
    for (Map.Entry<String, List<UpdateResolver.Step>> each : steps.entrySet()) {
      try {
        UpdateResolver resolver =
            new UpdateResolver(store, store.worlds().get(each.getKey()), labels, batch.size() > 1);
        if (resolver.apply(each.getValue())) {
          outcomes.add(resolver.outcome());
        } else {
          rejects = true;
        }
      } catch (UpdateResolver.TooLarge e) {
        if (batch.size() > 1) {
          return Plan.MUST_SPLIT;
        }
        batch
            .get(0)
            .reject(
                new DorisGraphException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "the edges of the vertex that this removes would take more than half of the heap; drop them in parts first, or give the server more memory"));
        rejects = true;
      } catch (DorisGraphException e) {
        if (e.code() != ErrorCode.WORLD_NOT_FOUND) {
          throw e;
        }
        each.getValue().forEach(step -> step.message().reject(e));
        rejects = true;
      }
    }
    return rejects ? Plan.HAS_REJECTS : fill(writes, batch, outcomes);
  }

  /** Only a message by itself can be blamed for a clash under a unique key. */
  private Plan fill(WriteBatch writes, List<Message> batch, List<UpdateResolver.Outcome> outcomes) {
    for (UpdateResolver.Outcome outcome : outcomes) {
      for (String clash :
          store.uniqueKeys().clashes(outcome.world().name(), outcome.changes(), lookup)) {
        if (batch.size() > 1) {
          return Plan.MUST_SPLIT;
        }
        batch.get(0).reject(new DorisGraphException(ErrorCode.DUPLICATE_KEY, clash));
        return Plan.HAS_REJECTS;
      }
    }
    outcomes.forEach(outcome -> outcome.addTo(writes, store, labels));
    if (outcomes.isEmpty()) {
      writes.concern(WorldNames.DEFAULT, CommitReason.ADVANCE, new Author(USER, null));
    }
    return Plan.WRITTEN;
  }
}
