package io.dorisgraph.internal.store.stream;

import com.google.common.base.Stopwatch;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.layout.Commit;
import io.dorisgraph.internal.layout.EngineFeature;
import io.dorisgraph.internal.layout.ExternalWriteException;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.layout.table.CommitTable;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/**
 * Tells its subscribers of every commit: those that this process writes, and those that it finds in
 * the commit log.
 */
public final class CommitStream {
  private final Tables tables;
  private final CommitTable log;
  private final List<CommitListener> listeners = new CopyOnWriteArrayList<>();
  private final AtomicLong lastCommit = new AtomicLong();

  /** Whether the last write failed in a way that may have committed it all the same. */
  private volatile boolean inDoubt;

  /** A commit of this process that the engine has accepted but may not show yet, or 0. */
  private volatile long awaited;

  public CommitStream(Tables tables) {
    this.tables = tables;
    this.log = new CommitTable(tables);
  }

  /** Listeners are called in the order in which they subscribed. */
  public void subscribe(CommitListener listener) {
    listeners.add(listener);
  }

  public void unsubscribe(CommitListener listener) {
    listeners.remove(listener);
  }

  /** The last commit that reads are known to see. */
  public long lastCommit() {
    long late = awaited;
    return late > 0 ? Math.min(lastCommit.get(), late - 1) : lastCommit.get();
  }

  /** Whether reads see that commit for certain, and no write has an unknown outcome. */
  public boolean isVisible(long commit) {
    return commit <= lastCommit() && !inDoubt;
  }

  /** Whether reads see every commit that listeners have been told of. */
  public boolean isSettled() {
    return awaited == 0 && !inDoubt;
  }

  /** Names a commit with its nonce, since copies of a database have the same id and numbers. */
  public String version(long commit) {
    return commit
        + Commit.nonceOf(tables.engine(), commit)
            .map(nonce -> "-" + nonce.substring(0, 8))
            .orElse("");
  }

  /** Returns the last visible commit. It reads the log only if that can have an unknown commit. */
  @CanIgnoreReturnValue
  public long catchUp() {
    return tables.has(EngineFeature.MULTI_PROCESS) || inDoubt ? refresh() : lastCommit.get();
  }

  /** Reads the log, publishes the commits that are new, and returns the last visible one. */
  @CanIgnoreReturnValue
  public long refresh() {
    long known = lastCommit.get();
    long last = log.last();
    long late = awaited;
    if (late > 0) {
      listeners.forEach(CommitListener::onUnlistedChange);
      awaited = last >= late ? 0 : late;
    }
    if (last > known) {
      listeners.forEach(CommitListener::onUnlistedChange);
      List<CommitTable.TopicRow> topics = log.topicsAfter(known);
      listeners.forEach(listener -> listener.onFound(known, last, topics));
      advanceTo(last);
      // Until now, the shared cache has answered with the versions from before these commits.
      listeners.forEach(CommitListener::onUnlistedChange);
    }
    return last;
  }

  /**
   * Announces a commit, writes it, and reports the outcome.
   *
   * @param write returns false if another process has taken the commit's number
   */
  public boolean publish(CommitNotice commit, BooleanSupplier write) {
    boolean written = false;
    try {
      listeners.forEach(listener -> listener.beforeWrite(commit));
      Stopwatch watch = Stopwatch.createStarted();
      written = write.getAsBoolean();
      if (written && watch.elapsed().compareTo(Tables.COMMIT_PATIENCE) >= 0) {
        awaited = commit.number();
      }
    } catch (RuntimeException | Error e) {
      inDoubt = !(e instanceof ExternalWriteException);
      throw e;
    } finally {
      for (CommitListener listener : listeners) {
        listener.afterWrite(commit, written);
      }
    }
    if (written) {
      advanceTo(commit.number());
    }
    inDoubt = false;
    return written;
  }

  private void advanceTo(long commit) {
    long last = lastCommit.accumulateAndGet(commit, Math::max);
    listeners.forEach(listener -> listener.onAdvance(last));
  }
}
