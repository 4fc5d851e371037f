package io.dorisgraph.internal.layout.doris;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.context.QueryContext;
import io.dorisgraph.internal.layout.Commit;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.sql.connection.Backoff;
import io.dorisgraph.internal.sql.connection.Engine;
import io.dorisgraph.internal.sql.connection.Fault;
import io.dorisgraph.internal.sql.connection.Update;
import io.dorisgraph.internal.sql.schema.Format;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes a commit to Doris exactly once. Its transaction's label is its number, and Doris gives a
 * label to one transaction only. So sending it again is safe, and of two processes one wins. Which
 * did, only the nonce in the commit's row can tell.
 */
final class LabelledCommit {
  private static final Logger LOG = LoggerFactory.getLogger(LabelledCommit.class);
  private static final Duration PATIENCE = Tables.COMMIT_PATIENCE;

  private final Engine engine;
  private final Commit commit;
  private final CarriedColumnsCheck carried;
  private final String label;
  private boolean mayBeWritten;
  private boolean numberTaken;

  /** Whether the current attempt has got as far as COMMIT. */
  private boolean reachedCommit;

  LabelledCommit(Engine engine, Format format, Commit commit, CarriedColumnsCheck carried) {
    this.engine = engine;
    this.carried = carried;
    this.commit = commit;
    this.label = "dorisgraph_" + format.databaseId() + "_" + commit.number();
  }

  /** Whether the commit was written; if not, another with its number was. */
  boolean write(List<Update> script) {
    Optional<DorisGraphException> failure = attempt(script);
    Backoff backoff = engine.backoff();
    while (failure.isPresent()) {
      Optional<String> winner = mayBeWritten || numberTaken ? winnerIfReadable() : Optional.empty();
      if (winner.isPresent()) {
        return winner.get().equals(commit.nonce());
      } else if (!backoff.pause()) {
        String outcome =
            mayBeWritten
                ? "it is not known whether it was written: see if graph_commit gets the nonce "
                    + commit.nonce()
                : "nothing was written, so try again";
        throw new DorisGraphException(
            ErrorCode.ENGINE_UNAVAILABLE,
            "Doris did not take the commit in time (" + failure.get().detail() + "); " + outcome,
            failure.get());
      }
      failure = attempt(script);
    }
    awaitVisible();
    return true;
  }

  /** Empty if it is committed, or else a failure that is worth another attempt. */
  private Optional<DorisGraphException> attempt(List<Update> script) {
    reachedCommit = false;
    try {
      engine.executeAtomically("BEGIN WITH LABEL " + label, script, this::beforeCommit);
      return Optional.empty();
    } catch (RowCount.Mismatch e) {
      checkPreconditionAfterFailure();
      return Optional.of(e.asFailure());
    } catch (DorisGraphException e) {
      Fault fault = Fault.of(e);
      numberTaken |= fault == Fault.LABEL_USED;
      if (fault == Fault.NOT_YET_VISIBLE && reachedCommit) {
        return Optional.empty();
      } else if (fault.isPassing() || numberTaken || mayBeWritten) {
        // Once a COMMIT has been sent, no failure proves that nothing was written.
        return Optional.of(e);
      }
      if (e.code() == ErrorCode.ENGINE_ERROR) {
        checkPreconditionAfterFailure();
      }
      throw e;
    }
  }

  /**
   * Another program's write can be why an INSERT has failed, or has had other rows than it should.
   */
  private void checkPreconditionAfterFailure() {
    try {
      if (!mayBeWritten) {
        commit.precondition().run();
      }
    } catch (DorisGraphException e) {
      LOG.debug("The rows of commit {} cannot be read just now", commit.number(), e);
    }
  }

  /** Doris forgets old labels, so holding one does not prove that its number is free. */
  private void beforeCommit() {
    if (winner().isPresent()) {
      numberTaken = true;
      throw new DorisGraphException(
          ErrorCode.WRITE_CONFLICT, "commit " + commit.number() + " exists already");
    }
    carried.verify();
    commit.precondition().run();
    reachedCommit = true;
    mayBeWritten = true;
    QueryContext.ignoreCancellation();
  }

  /**
   * The master says OK even to a commit that is not visible yet, and its writer expects to read it.
   */
  private void awaitVisible() {
    Backoff backoff = new Backoff(PATIENCE);
    while (winnerIfReadable().isEmpty()) {
      if (!backoff.pause()) {
        LOG.warn("Commit {} is written, but Doris has not made it visible yet", commit.number());
        return;
      }
    }
  }

  private Optional<String> winner() {
    return Commit.nonceOf(engine, commit.number());
  }

  private Optional<String> winnerIfReadable() {
    try {
      return winner();
    } catch (DorisGraphException e) {
      LOG.debug("The outcome of commit {} cannot be read yet", commit.number(), e);
      return Optional.empty();
    }
  }
}
