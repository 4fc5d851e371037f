package io.dorisgraph.internal.server.request;

import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.sql.connection.Backoff;
import io.dorisgraph.internal.structure.DorisTransaction;
import io.dorisgraph.internal.structure.TransactionState;
import java.time.Duration;
import java.util.Optional;

/**
 * The transaction of a request outside a session. After a write conflict the request is run again,
 * unless its client has already received results.
 */
final class AutoCommitScope implements Job.Scope {
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private final Backoff backoff = new Backoff(PATIENCE);
  private boolean hasMetDuplicate;

  @Override
  public Runnable run(Job job) {
    while (true) {
      try {
        return attempt(job);
      } catch (RuntimeException e) {
        if (!mayHaveRaced(Failure.of(e))
            || job.caller.hasLastingEffects()
            || !job.reply.restart()
            || !backoff.pause()
            || !job.query.begin()) {
          throw e;
        }
      }
    }
  }

  private static Runnable attempt(Job job) {
    DorisTransaction transaction = job.workspace.transaction();
    try {
      Runnable answer = job.evaluate();
      if (transaction.isOpen()) {
        job.workspace.commit();
      }
      return answer;
    } finally {
      transaction.park().ifPresent(TransactionState::close);
    }
  }

  /** An upsert finds its duplicate the second time. What fails then is a duplicate indeed. */
  private boolean mayHaveRaced(Failure failure) {
    if (failure.code().equals(Optional.of(ErrorCode.DUPLICATE_KEY)) && !hasMetDuplicate) {
      hasMetDuplicate = true;
      return true;
    }
    return failure.isConflict();
  }
}
