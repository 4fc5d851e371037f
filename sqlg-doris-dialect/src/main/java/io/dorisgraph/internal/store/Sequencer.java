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
  private final Queue<Proposal> waiting = new ConcurrentLinkedQueue<>();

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

  void commit(Proposal proposal) {
    synchronized (waiting) {
      if (writer.isShutdown()) {
        throw Failures.closed();
      }
      waiting.add(proposal);
      // Each proposal brings a turn, and each turn settles at least the oldest.
      start(this::writeGroup);
    }
    callers.await(proposal.outcome());
  }

  /** See {@link Store#commitAlone}. */
  <R> R commitAlone(Function<Deed, R> planning) {
    CompletableFuture<R> outcome = new CompletableFuture<>();
    return callers.await(
        outcome.completeAsync(
            () -> callers.serve(List.of(outcome), () -> writeAlone(planning)), this::start));
  }

  private <R> R writeAlone(Function<Deed, R> planning) {
    try (var unused = extensions.turns().take()) {
      for (int round = 1; ; round++) {
        Deed deed = new Deed(nextNumber(round));
        R outcome = planning.apply(deed);
        if (commits.write(deed)) {
          return outcome;
        }
      }
    } catch (Overwrites.Found e) {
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
    waiting.removeIf(proposal -> proposal.outcome().isDone());
    if (!waiting.isEmpty()) {
      // Those that come while another process has the turn join this group.
      try (var unused = extensions.turns().take()) {
        Group group = Group.takeFrom(waiting);
        while (!group.proposals().isEmpty()) {
          Group current = group;
          group =
              callers.serve(
                  group.proposals().stream().map(Proposal::outcome).toList(),
                  () -> settle(current));
        }
      }
    }
  }

  /** Gives those that are left, if another program's write has failed one and so undone all. */
  private Group settle(Group group) {
    try {
      for (int round = 1; ; round++) {
        Deed deed = new Deed(nextNumber(round));
        Group.Verdict verdict = group.judge(checks(group, deed.number - 1));
        verdict.changes().forEach((world, changes) -> addTo(deed, world, changes, group.isLarge()));
        if (commits.write(deed)) {
          verdict.announce();
          return Group.NONE;
        }
      }
    } catch (Overwrites.Found e) {
      return group.fail(e::hits, e.asConflict());
    } catch (RuntimeException | Error e) {
      return group.fail(proposal -> true, e);
    }
  }

  private void addTo(Deed deed, String name, List<Change> changes, boolean isLarge) {
    World world = catalog.worlds().present(name);
    if (isLarge) {
      deed.changeInVolumes(world, changes, indexes.storing(name), soleUser(changes));
    } else {
      deed.change(world, Action.WRITE, null, indexes.asStored(name, changes), soleUser(changes));
    }
  }

  private static @Nullable String soleUser(List<Change> changes) {
    String first = changes.get(0).author().user();
    return changes.stream().allMatch(each -> Objects.equals(each.author().user(), first))
        ? first
        : null;
  }

  private List<Check> checks(Group group, long lastCommit) {
    boolean shared = tables.format().isShared();
    // Where nothing can have been written since the transactions began, nothing can conflict.
    boolean mayConflict =
        shared
            || group.proposals().stream().anyMatch(proposal -> proposal.readAfter() != lastCommit);
    List<Check> checks = new ArrayList<>();
    for (String world : group.worlds()) {
      Optional<WorldEntry> entry = catalog.worlds().find(world);
      checks.add(new SameWorld(world, entry));
      if (entry.isEmpty()) {
        continue;
      }
      if (mayConflict) {
        checks.add(new Conflicts(reader, world, group.proposals(), shared));
      }
      if (mayConflict || group.proposals().size() > 1) {
        checks.add(new Upserts(reader, world, group.proposals(), lastCommit));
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
