package io.dorisgraph.internal.adapter;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A thread that does one job, step by step, until it is closed. A step that fails is tried again.
 */
public final class BackgroundJob implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(BackgroundJob.class);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(15);

  /** Only the chore's thread calls it. */
  public interface Work {
    /** Gives how long to rest before the next step. */
    Duration step();

    default void end() {}
  }

  private final String name;
  private final Work work;
  private final Thread thread;
  private volatile boolean closed;
  private volatile @Nullable String problem;

  /** Takes a name that can begin a sentence. */
  public BackgroundJob(String name, Work work) {
    this.name = name;
    this.work = work;
    this.thread = new Thread(this::run, "dorisgraph-" + Ascii.toLowerCase(name).replace(' ', '-'));
    thread.setDaemon(true);
  }

  public void start() {
    thread.start();
  }

  /** Why the last step has failed, if it has. */
  public Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
      thread.interrupt();
    }
    Uninterruptibles.joinUninterruptibly(thread);
  }

  private void run() {
    Duration pause = FIRST_PAUSE;
    while (!closed) {
      try {
        Duration rest = work.step();
        problem = null;
        pause = FIRST_PAUSE;
        rest(rest);
      } catch (RuntimeException | OutOfMemoryError e) {
        report(e);
        rest(pause);
        pause = Comparators.min(pause.multipliedBy(2), LONGEST_PAUSE);
      }
    }
    synchronized (this) {
      Thread.interrupted();
    }
    work.end();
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
