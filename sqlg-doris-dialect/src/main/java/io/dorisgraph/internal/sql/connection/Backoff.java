package io.dorisgraph.internal.sql.connection;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;

/** Ever longer pauses between attempts, for a limited time. */
public final class Backoff {
  private static final long FIRST_PAUSE_MILLIS = 20;
  private static final long LONGEST_PAUSE_MILLIS = 2_000;

  private final Stopwatch watch = Stopwatch.createStarted();
  private final Duration patience;
  private final BooleanSupplier isUnwanted;
  private long pauseMillis = FIRST_PAUSE_MILLIS;

  public Backoff(Duration patience) {
    this(patience, () -> false);
  }

  public Backoff(Duration patience, BooleanSupplier isUnwanted) {
    this.patience = patience;
    this.isUnwanted = isUnwanted;
  }

  /** Waits a little and says to go on, unless the time is up. An interrupt does not end it. */
  public boolean pause() {
    if (isOver()) {
      return false;
    }
    Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(nextPauseMillis()));
    return true;
  }

  /** The same, but an interrupt, which is how a request is cancelled or timed out, ends it. */
  public boolean pauseUnlessCancelled() {
    boolean over = isOver();
    try {
      Thread.sleep(over ? 0 : nextPauseMillis());
    } catch (InterruptedException e) {
      throw new TraversalInterruptedException();
    }
    return !over;
  }

  private boolean isOver() {
    return watch.elapsed().compareTo(patience) >= 0 || isUnwanted.getAsBoolean();
  }

  private long nextPauseMillis() {
    long millis = ThreadLocalRandom.current().nextLong(pauseMillis / 2, pauseMillis);
    pauseMillis = Math.min(2 * pauseMillis, LONGEST_PAUSE_MILLIS);
    return millis;
  }
}
