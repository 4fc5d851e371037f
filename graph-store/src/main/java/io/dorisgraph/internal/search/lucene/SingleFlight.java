package io.dorisgraph.internal.search.lucene;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Work that many ask for. It runs once at a time, and rests after a failure. */
final class SingleFlight {
  /** A pause lasts at least this many times as long as the work before it took. */
  static final int REST = 10;

  private static final Duration MIN_PAUSE = Duration.ofMinutes(1);

  private CompletableFuture<Void> last = CompletableFuture.completedFuture(null);
  private volatile long restsUntil;

  /** Whether it is running, or resting after a failure. */
  synchronized boolean isBusy() {
    return !last.isDone()
        || (last.isCompletedExceptionally() && restsUntil - System.nanoTime() > 0);
  }

  /** Starts it unless it is busy, and returns its latest run. */
  synchronized CompletableFuture<Void> start(Runnable work, Executor executor) {
    if (!isBusy()) {
      last = CompletableFuture.runAsync(() -> run(work), executor);
    }
    return last;
  }

  private void run(Runnable work) {
    long began = System.nanoTime();
    try {
      work.run();
    } finally {
      long ended = System.nanoTime();
      restsUntil = ended + Math.max(MIN_PAUSE.toNanos(), REST * (ended - began));
    }
  }
}
