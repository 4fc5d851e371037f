package io.dorisgraph.internal.store.commit;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.context.Caller;
import io.dorisgraph.internal.context.QueryContext;
import io.dorisgraph.internal.context.Trace;
import io.dorisgraph.internal.util.Futures;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;

/**
 * The threads that wait for their commits. While the sequencer waits for Doris to recover, callers
 * that were cancelled or timed out are released. At any other time a commit runs to its end.
 */
final class WaitingCallers {
  private static final class Waiter {
    final CompletableFuture<?> outcome;
    final QueryContext context = QueryContext.bound();
    volatile boolean interrupted;

    Waiter(CompletableFuture<?> outcome) {
      this.outcome = outcome;
    }

    boolean isAmong(List<? extends CompletableFuture<?>> outcomes) {
      return outcomes.stream().anyMatch(each -> each == outcome);
    }

    boolean hasGivenUp() {
      return interrupted || context.isCancelled().getAsBoolean();
    }
  }

  private final Set<Waiter> waiters = ConcurrentHashMap.newKeySet();

  /** Submits the work that will complete the outcome, and waits as {@link Futures#join} does. */
  @CanIgnoreReturnValue
  <R> R await(CompletableFuture<R> outcome, Runnable submit) {
    Waiter waiter = new Waiter(outcome);
    // The sequencer must find the waiter's context as soon as it has the work.
    waiters.add(waiter);
    try {
      submit.run();
      try {
        outcome.get();
      } catch (InterruptedException e) {
        waiter.interrupted = true;
        Thread.currentThread().interrupt();
      } catch (ExecutionException ignored) {
        // The join throws its cause.
      }
      return Futures.join(outcome);
    } finally {
      waiters.remove(waiter);
    }
  }

  /**
   * Runs the sequencer's work for these outcomes. Its statements are recorded for each of their
   * callers, and it gives up once all of them have.
   */
  @CanIgnoreReturnValue
  <R> R serve(List<? extends CompletableFuture<?>> served, Supplier<R> work) {

    List<Trace> traces =
        waiters.stream()
            .filter(waiter -> waiter.isAmong(served))
            .flatMap(waiter -> waiter.context.commitTraces().stream())
            .toList();
    return QueryContext.of(Caller.NOBODY, traces, List.of(), () -> allHaveGivenUp(served))
        .run(work);
  }

  /** Also releases the callers that have given up while they wait for a later commit. */
  private boolean allHaveGivenUp(List<? extends CompletableFuture<?>> served) {
    int abandoned = 0;
    for (Waiter waiter : waiters) {
      if (!waiter.hasGivenUp()) {
        continue;
      }
      if (waiter.isAmong(served)) {
        abandoned++;
      } else {
        dismiss(waiter.outcome);
      }
    }
    return abandoned == served.size();
  }

  private static void dismiss(CompletableFuture<?> outcome) {
    outcome.completeExceptionally(
        new DorisGraphException(
            ErrorCode.ENGINE_UNAVAILABLE,
            "Doris did not take the commit in time; nothing was written, so try again"));
  }
}
