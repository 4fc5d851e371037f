package io.dorisgraph.internal.sql.connection;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Decides how long work waits for a fault to pass. A commit must never be interrupted, since its
 * outcome has to be known. But it can be told to stop waiting, and then fails as if its time were
 * up.
 */
public final class Retries {
  private final Duration patience;
  private final Map<Thread, BooleanSupplier> conditions = new ConcurrentHashMap<>();

  Retries(Duration patience) {
    this.patience = patience;
  }

  /** The pauses for a fault that this thread has just met. */
  public Backoff backoff() {
    return new Backoff(patience, () -> condition().getAsBoolean());
  }

  /** Runs work that stops waiting for faults to pass once the condition holds. */
  public <T> T giveUpWhen(BooleanSupplier condition, Supplier<T> work) {
    conditions.put(Thread.currentThread(), condition);
    try {
      return work.get();
    } finally {
      insist();
    }
  }

  /** When this thread's work gives up. Any thread may evaluate it. */
  public BooleanSupplier condition() {
    return conditions.getOrDefault(Thread.currentThread(), () -> false);
  }

  /** Has the rest of this thread's work wait its full time. */
  public void insist() {
    conditions.remove(Thread.currentThread());
  }
}
