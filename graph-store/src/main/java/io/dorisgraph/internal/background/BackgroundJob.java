package io.dorisgraph.internal.background;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.collect.Comparators;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Work that the {@link Scheduler} runs step by step until it is closed. A step that fails is tried
 * again.
 */
public final class BackgroundJob implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(BackgroundJob.class);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(15);

  /** Only the job's thread calls it. */
  public interface Work {
    /** Returns how long to wait before the next step. */
    Duration step();

    /** Releases its resources, after the last step. */
    default void end() {}
  }

  private final String name;
  private final Work work;
  private final Duration period;
  private final Executor executor;
  private CompletableFuture<Void> running = CompletableFuture.completedFuture(null);
  private @Nullable Thread thread;
  private volatile boolean closed;
  private volatile @Nullable String problem;

  /** A period that is not zero passes before the first step, and after each that fails. */
  BackgroundJob(String name, Work work, Duration period, Executor executor) {
    this.name = name;
    this.work = work;
    this.period = period;
    this.executor = executor;
  }

  public synchronized void start() {
    running = CompletableFuture.runAsync(this::run, executor);
  }

  /** Why the last step has failed, if it has. */
  public Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  /** Interrupts a step that is under way, and waits for the job to end. */
  @Override
  public void close() {
    CompletableFuture<Void> ending;
    synchronized (this) {
      closed = true;
      ending = running;
      if (thread != null) {
        thread.interrupt();
      }
    }
    ending.join();
  }

  private void run() {
    setThread(Thread.currentThread());
    try {
      repeatSteps();
    } catch (Error e) {
      LOG.error("{} has stopped", name, e);
      problem = e.toString();
    } finally {
      setThread(null);
    }
    // The interrupt was meant for a step, and must not disturb the clean-up.
    Thread.interrupted();
    try {
      work.end();
    } catch (RuntimeException e) {
      LOG.warn("{} did not end cleanly", name, e);
    }
  }

  private synchronized void setThread(@Nullable Thread current) {
    thread = current;
  }

  private void repeatSteps() {
    Duration pause = FIRST_PAUSE;
    rest(period);
    while (!closed) {
      try {
        Duration rest = work.step();
        problem = null;
        pause = FIRST_PAUSE;
        rest(rest);
      } catch (RuntimeException | OutOfMemoryError e) {
        report(e);
        rest(period.isZero() ? pause : period);
        pause = Comparators.min(pause.multipliedBy(2), LONGEST_PAUSE);
      }
    }
  }

  private void rest(Duration time) {
    try {
      Thread.sleep(closed ? 0 : time.toMillis());
    } catch (InterruptedException e) {
      LOG.debug("{} is told to end", name);
    }
  }

  private void report(Throwable failure) {
    Throwable root = Throwables.getRootCause(failure);
    String said = requireNonNullElse(root.getMessage(), root.toString());
    if (!closed && !said.equals(problem)) {
      LOG.warn("{} has failed, and is tried again: {}", name, said);
      LOG.debug("The failure in full", failure);
    }
    problem = said;
  }
}
