package io.dorisgraph.internal.store;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.sql.connection.Failures;
import io.dorisgraph.internal.sql.plan.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one writer of a process. It takes all the transactions that are waiting, checks each, and
 * writes those that pass as one commit. If another process has taken that commit's number, it
 * checks them again under the next.
 */
final class Sequencer implements AutoCloseable {
  private static final int MAX_ROUNDS = 100;

  private final Tables tables;
  private final Catalog catalog;
  private final ElementReader reader;
  private final IndexRules indexes;
  private final Extensions extensions;
  private final CommitWriter commits;
  private final WaitingCallers callers;
  private final Queue<CommitRequest> waiting = new ConcurrentLinkedQueue<>();

  /** A thread of its own, so that interrupting one request cannot break off the commit of many. */
  private final ExecutorService writer =
      Executors.newSingleThreadExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("dorisgraph-sequencer").build());

  Sequencer(
      Tables tables,
      Catalog catalog,
      ElementReader reader,
      IndexRules indexes,
      Extensions extensions) {
    this.extensions = extensions;
    this.tables = tables;
    this.catalog = catalog;
    this.reader = reader;
    this.indexes = indexes;
    this.commits = new CommitWriter(tables, catalog, indexes, reader);
    this.callers = new WaitingCallers(tables.engine().retries());
  }

  void commit(CommitRequest request) {
    synchronized (waiting) {
      if (writer.isShutdown()) {
        throw Failures.closed();
      }
      waiting.add(request);
      // Each proposal brings a turn, and each turn settles at least the oldest.
      start(this::writeGroup);
    }
    callers.await(request.outcome());
  }

  /** See {@link Store#commitAlone}. */
  <R> R commitAlone(Function<WriteBatch, R> planning) {
    CompletableFuture<R> outcome = new CompletableFuture<>();
    return callers.await(
        outcome.completeAsync(
            () -> callers.serve(List.of(outcome), () -> writeAlone(planning)), this::start));
  }

  private <R> R writeAlone(Function<WriteBatch, R> planning) {
    try (var unused = extensions.turns().take()) {
      for (int round = 1; ; round++) {
        WriteBatch batch = new WriteBatch(nextNumber(round));
        R outcome = planning.apply(batch);
        if (commits.write(batch)) {
          return outcome;
        }
      }
    } catch (OverwriteCheck.Found e) {
      throw e.asConflict();
    }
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
    waiting.removeIf(request -> request.outcome().isDone());
    if (!waiting.isEmpty()) {
      // Those that come while another process has the turn join this group.
      try (var unused = extensions.turns().take()) {
        CommitGroup group = CommitGroup.takeFrom(waiting);
        while (!group.requests().isEmpty()) {
          CommitGroup current = group;
          group =
              callers.serve(
                  group.requests().stream().map(CommitRequest::outcome).toList(),
                  () -> commitGroup(current));
        }
      }
    }
  }

  /** Gives those that are left, if another program's write has failed one and so undone all. */
  private CommitGroup commitGroup(CommitGroup group) {
    try {
      for (int round = 1; ; round++) {
        WriteBatch batch = new WriteBatch(nextNumber(round));
        CommitGroup.Outcome outcome = group.check(checks(group, batch.number - 1));
        outcome
            .changes()
            .forEach((world, changes) -> addTo(batch, world, changes, group.isLarge()));
        if (commits.write(batch)) {
          outcome.announce();
          return CommitGroup.NONE;
        }
      }
    } catch (OverwriteCheck.Found e) {
      return group.fail(e::hits, e.asConflict());
    } catch (RuntimeException | Error e) {
      return group.fail(request -> true, e);
    }
  }

  private void addTo(WriteBatch batch, String name, List<Change> changes, boolean isLarge) {
    World world = catalog.worlds().present(name);
    if (isLarge) {
      batch.changeInChunks(world, changes, indexes.encoder(name), soleUser(changes));
    } else {
      batch.change(world, Action.WRITE, null, indexes.asStored(name, changes), soleUser(changes));
    }
  }

  private static @Nullable String soleUser(List<Change> changes) {
    String first = changes.get(0).author().user();
    return changes.stream().allMatch(each -> Objects.equals(each.author().user(), first))
        ? first
        : null;
  }

  private List<CommitCheck> checks(CommitGroup group, long lastCommit) {
    boolean shared = tables.format().isShared();
    // Where nothing can have been written since the transactions began, nothing can conflict.
    boolean mayConflict =
        shared || group.requests().stream().anyMatch(request -> request.readAfter() != lastCommit);
    List<CommitCheck> checks = new ArrayList<>();
    for (String world : group.worlds()) {
      Optional<WorldEntry> entry = catalog.worlds().find(world);
      checks.add(new WorldCheck(world, entry));
      if (entry.isEmpty()) {
        continue;
      }
      if (mayConflict) {
        checks.add(new ConflictCheck(reader, world, group.requests(), shared));
      }
      if (mayConflict || group.requests().size() > 1) {
        checks.add(new UpsertCheck(reader, world, group.requests(), lastCommit));
      }
      checks.addAll(indexes.checks(world, group));
    }
    return checks;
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
}
