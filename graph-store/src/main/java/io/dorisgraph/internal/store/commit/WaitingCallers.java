package io.dorisgraph.internal.store.commit;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.sql.connection.Retries;
import io.dorisgraph.internal.util.Futures;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * The threads that wait for their commits. While the sequencer waits for Doris to recover, callers
 * that were cancelled or timed out are released. At any other time a commit runs to its end.
 */
final class WaitingCallers {
  private static final class Caller {
    final CompletableFuture<?> outcome;
    volatile BooleanSupplier hasGivenUp;

    Caller(CompletableFuture<?> outcome, BooleanSupplier hasGivenUp) {
      this.outcome = outcome;
      this.hasGivenUp = hasGivenUp;
    }
  }

  private final Retries retries;
  private final Set<Caller> callers = ConcurrentHashMap.newKeySet();

  WaitingCallers(Retries retries) {
    this.retries = retries;
  }

  /** As {@link Futures#join}. */
  @CanIgnoreReturnValue
  <R> R await(CompletableFuture<R> outcome) {
    Caller caller = new Caller(outcome, retries.condition());
    callers.add(caller);
    try {
      outcome.get();
    } catch (InterruptedException e) {
      caller.hasGivenUp = () -> true;
      Thread.currentThread().interrupt();
    } catch (ExecutionException ignored) {
      // The join throws its cause.
    }
    try {
      return Futures.join(outcome);
    } finally {
      callers.remove(caller);
    }
  }

  /** Runs the sequencer's work for these outcomes, which gives up once all their callers have. */
  @CanIgnoreReturnValue
  <R> R serve(List<? extends CompletableFuture<?>> served, Supplier<R> work) {
    return retries.giveUpWhen(
        () -> {
          int abandoned = 0;
          for (Caller caller : callers) {
            if (!caller.hasGivenUp.getAsBoolean()) {
              continue;
            }
            if (served.stream().anyMatch(outcome -> outcome == caller.outcome)) {
              abandoned++;
            } else {
              dismiss(caller.outcome);
            }
          }
          return abandoned == served.size();
        },
        work);
  }

  private static void dismiss(CompletableFuture<?> outcome) {
    outcome.completeExceptionally(
        new DorisGraphException(
            ErrorCode.ENGINE_UNAVAILABLE,
            "Doris did not take the commit in time; nothing was written, so try again"));
  }
}
