package io.dorisgraph.internal.background;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Runs the background work of one database. Each job and each task gets a thread of the pool to
 * itself, so a long one never holds up another.
 */
public final class Scheduler implements Executor, AutoCloseable {
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder()
              .setDaemon(true)
              .setNameFormat("dorisgraph-background-%d")
              .build());
  private final List<BackgroundJob> jobs = new CopyOnWriteArrayList<>();

  /** Makes a job that paces itself, and that the caller starts. Its name begins log messages. */
  public BackgroundJob newJob(String name, BackgroundJob.Work work) {
    return add(new BackgroundJob(name, work, Duration.ZERO, threads));
  }

  /** Runs a task repeatedly. The period passes before each run, also after a failure. */
  public void every(String name, Duration period, Runnable task) {
    BackgroundJob.Work work =
        () -> {
          task.run();
          return period;
        };
    add(new BackgroundJob(name, work, period, threads)).start();
  }

  /**
   * Runs a task once. It is never interrupted, since that would close Lucene's files, so its owner
   * must end it.
   */
  @Override
  public void execute(Runnable task) {
    threads.execute(task);
  }

  /** Interrupts all jobs, and waits until they have ended. Single tasks are still accepted. */
  public void stopJobs() {
    jobs.forEach(BackgroundJob::close);
    jobs.clear();
  }

  @Override
  public void close() {
    stopJobs();
    threads.shutdown();
  }

  private BackgroundJob add(BackgroundJob job) {
    jobs.add(job);
    return job;
  }
}
