package io.dorisgraph.internal.server.request;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.MoreExecutors;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.structure.DorisTransaction;
import io.dorisgraph.internal.structure.TransactionState;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Requests that share a transaction, and run one after the other. Between them the transaction is
 * parked here, and takes no thread. If it is rolled back behind its client's back, the requests
 * that follow fail until the client has ended it too, so that no half of it is ever committed.
 * {@link SessionMarks} makes that hold on any server of the database.
 */
final class Session implements Job.Scope, HeapWatch.Holder {
  private static final int BYTES_PER_WRITE = 1_000;

  /** How long a driver may take to connect again, and still be told why it has lost its writes. */
  private static final Duration MEMORY = Duration.ofHours(1);

  /** Which requests a transaction that has gone must fail. A rollback ends each kind. */
  private enum Kind {
    /** It had only read: the next one, unless that is a commit. */
    READS,
    /** It had written: all of them. */
    WRITES,
    /** Its commit has failed: that commit, when it is sent again. */
    COMMIT
  }

  private record Loss(Kind kind, ErrorCode code, String message) {
    static Loss rollback(Kind kind, ErrorCode code, String reason) {
      return new Loss(kind, code, "the transaction was rolled back, because " + reason);
    }
  }

  final Executor queue;
  private final SessionMarks marks;
  private final String name;
  private final Semaphore slots;
  private final Executor blockingTasks;
  private final Stopwatch idle = Stopwatch.createStarted();
  private @Nullable Client owner;
  private @Nullable TransactionState parked;
  private @Nullable Loss loss;
  private SessionMarks.@Nullable Mark mark;
  private boolean hasLookedForMark;
  private volatile boolean endsWithOwner;
  private boolean holdsSlot;
  private int pending;
  private long bytesWritten;

  /** Takes the server's permits for open transactions, and where to drop one's staged rows. */
  Session(
      SessionMarks marks, String name, Executor workers, Semaphore slots, Executor blockingTasks) {
    this.marks = marks;
    this.name = name;
    this.queue = MoreExecutors.newSequentialExecutor(workers);
    this.slots = slots;
    this.blockingTasks = blockingTasks;
  }

  /** Notes a request, which must {@link #leave} again. */
  synchronized void enter(Client client) {
    if (owner != null && owner != client) {
      throw BytecodeGuard.forbidden(
          "the session belongs to another connection; use that one, or another session");
    }
    owner = client;
    endsWithOwner = client.ownsSessions;
    pending++;
  }

  synchronized void leave() {
    pending--;
  }

  @Override
  public Runnable run(Job job) {
    if (!hasLookedForMark && !endsWithOwner) {
      marks.find(name).ifPresent(this::noteLostElsewhere);
      hasLookedForMark = true;
    }
    try {
      Runnable answer = runInTransaction(job);
      markWrites();
      return answer;
    } finally {
      releaseMarkIfEnded();
    }
  }

  private Runnable runInTransaction(Job job) {
    Request request = job.request;
    DorisTransaction transaction = job.workspace.transaction();
    Optional<TransactionState> resumed = take(request.ending());
    long writes = resumed.map(TransactionState::writes).orElse(0L);
    boolean failed = true;
    boolean committing = false;
    try {
      resumed.ifPresentOrElse(transaction::resume, transaction::prepareToWrite);
      Runnable answer = job.evaluate();
      if (transaction.isOpen() && request.ending() == Request.Ending.ROLLBACK) {
        transaction.rollback();
      } else if (transaction.isOpen() && request.commits()) {
        committing = true;
        job.workspace.commit();
      }
      failed = false;
      return answer;
    } finally {
      Optional<TransactionState> open = transaction.park();
      boolean wrote =
          open.map(TransactionState::writes).orElse(0L) > (open.equals(resumed) ? writes : 0);
      put(open.orElse(null), wrote ? request.bytes() : 0);
      if (failed && wrote) {
        lose(ErrorCode.CANCELLED, "one of its requests failed after it had written");
      }
      if (failed && (committing || (request.commits() && wrote && writes == 0))) {
        // Its client knows that all of it has gone.
        noteFailedCommit();
      }
    }
  }

  synchronized void expire(long idleMillis) {
    if (pending == 0 && idle.elapsed().toMillis() >= idleMillis) {
      lose(
          ErrorCode.LIMIT_EXCEEDED,
          "it was idle for " + idleMillis + " ms, the transactionIdleTimeout");
    }
  }

  /** Ends it if it is this client's. */
  synchronized void abandon(Client client) {
    if (owner == client) {
      owner = null;
      idle.reset().start();
      loseConnection();
    }
  }

  /** Whether there is nothing left to remember that its mark does not say. */
  synchronized boolean isSpent() {
    return pending == 0
        && parked == null
        && (loss == null
            || (owner == null
                && (endsWithOwner
                    || loss.kind() != Kind.WRITES
                    || idle.elapsed().compareTo(MEMORY) > 0)));
  }

  @Override
  public synchronized long weight() {
    return parked == null ? 0 : BYTES_PER_WRITE * parked.writes() + 2 * bytesWritten;
  }

  @Override
  public CompletableFuture<?> evict(DorisGraphException why) {
    lose(why.code(), why.detail());
    return CompletableFuture.completedFuture(null);
  }

  private synchronized Optional<TransactionState> take(Request.Ending ending) {
    if (loss != null) {
      report(loss, ending);
    }
    if (!holdsSlot && ending == Request.Ending.NONE) {
      holdsSlot = slots.tryAcquire();
      if (!holdsSlot) {
        throw new DorisGraphException(
            ErrorCode.LIMIT_EXCEEDED,
            "too many transactions are open; try again when one has ended, or raise maxTransactions",
            new RejectedExecutionException());
      }
    }
    Optional<TransactionState> resumed = Optional.ofNullable(parked);
    parked = null;
    return resumed;
  }

  private void report(Loss known, Request.Ending ending) {
    loss = null;
    if (ending == Request.Ending.COMMIT && known.kind() != Kind.READS) {
      loss = new Loss(Kind.COMMIT, known.code(), known.message());
    } else if (ending != Request.Ending.NONE || known.kind() == Kind.COMMIT) {
      return;
    } else if (known.kind() == Kind.WRITES) {
      loss = known;
    }
    throw new DorisGraphException(
        known.code(), known.message() + "; end it with rollback(), and begin again");
  }

  /** A mark outlives its commit by a moment, so this cannot say that nothing was stored. */
  private synchronized void noteLostElsewhere(SessionMarks.Mark found) {
    mark = found;
    loss =
        new Loss(
            Kind.WRITES,
            ErrorCode.CANCELLED,
            "the server that held this transaction's writes has stopped, or is another one, so they are lost unless a commit had already reached it");
  }

  /** Comes before the client hears that its first write has worked. */
  private void markWrites() {
    synchronized (this) {
      if (mark != null || endsWithOwner || !hasUnfinishedWrites()) {
        return;
      }
    }
    try {
      SessionMarks.Mark set = marks.set(name);
      synchronized (this) {
        mark = set;
      }
    } catch (DorisGraphException e) {
      lose(e.code(), e.detail());
      throw e;
    }
  }

  private synchronized void releaseMarkIfEnded() {
    if (mark != null && !hasUnfinishedWrites()) {
      marks.release(mark);
      mark = null;
    }
  }

  /** Whether it has writes that its client has neither committed nor given up. */
  private boolean hasUnfinishedWrites() {
    return (parked != null && parked.writes() > 0) || (loss != null && loss.kind() == Kind.WRITES);
  }

  private synchronized void noteFailedCommit() {
    loss = Loss.rollback(Kind.COMMIT, ErrorCode.CANCELLED, "its commit has failed");
  }

  private synchronized void put(@Nullable TransactionState open, int bytes) {
    idle.reset().start();
    parked = open;
    bytesWritten += bytes;
    if (open == null) {
      release();
    } else if (owner == null) {
      loseConnection();
    }
  }

  private void loseConnection() {
    lose(ErrorCode.CANCELLED, "its connection was closed");
  }

  /** Rolls the transaction back, if it is parked. */
  private synchronized void lose(ErrorCode code, String reason) {
    TransactionState state = parked;
    if (state != null) {
      parked = null;
      loss = Loss.rollback(state.writes() > 0 ? Kind.WRITES : Kind.READS, code, reason);
      release();
      blockingTasks.execute(state::close);
    }
  }

  private void release() {
    if (holdsSlot) {
      slots.release();
    }
    holdsSlot = false;
    bytesWritten = 0;
  }
}
