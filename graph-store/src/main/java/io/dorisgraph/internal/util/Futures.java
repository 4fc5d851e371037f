package io.dorisgraph.internal.util;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Waits for work on another thread, and rethrows its failure unwrapped. */
public final class Futures {
  private Futures() {}

  /**
   * Waits through interrupts, since the outcome of a write must be known, and throws what it threw.
   */
  @CanIgnoreReturnValue
  public static <R> R join(CompletableFuture<R> work) {
    try {
      return work.join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw e;
    }
  }
}
