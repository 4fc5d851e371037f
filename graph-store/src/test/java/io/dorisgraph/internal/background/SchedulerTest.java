package io.dorisgraph.internal.background;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SchedulerTest {
  private static final Duration SOON = Duration.ofMillis(1);

  private final Scheduler scheduler = new Scheduler();
  private final CountDownLatch begun = new CountDownLatch(1);
  private final List<String> events = new CopyOnWriteArrayList<>();

  @AfterEach
  void close() {
    scheduler.close();
  }

  @Test
  void aLongJobHoldsUpNoOtherAndClosingBreaksItOff() throws InterruptedException {
    CountDownLatch runs = new CountDownLatch(3);
    scheduler.every("Long", SOON, this::block);
    begun.await();
    scheduler.every("Short", SOON, runs::countDown);
    runs.await();
    assertThat(events).isEmpty();

    scheduler.close();

    assertThat(events).containsExactly("interrupted");
  }

  @Test
  void aFailedStepIsReportedAndTriedAgainAndTheJobEndsWithoutAnInterrupt()
      throws InterruptedException {
    BackgroundJob job =
        scheduler.newJob(
            "Flaky",
            new BackgroundJob.Work() {
              private boolean hasFailed;

              @Override
              public Duration step() {
                if (!hasFailed) {
                  hasFailed = true;
                  throw new IllegalStateException("the broker is down");
                }
                block();
                Thread.currentThread().interrupt();
                return Duration.ZERO;
              }

              @Override
              public void end() {
                events.add(
                    Thread.currentThread().isInterrupted() ? "ended while interrupted" : "ended");
              }
            });
    job.start();
    begun.await();
    assertThat(job.problem()).contains("the broker is down");

    scheduler.close();

    assertThat(events).containsExactly("interrupted", "ended");
  }

  @Test
  void aSingleTaskRunsAfterTheJobsHaveStoppedAndIsNeverInterrupted() {
    CountDownLatch closed = new CountDownLatch(1);
    scheduler.stopJobs();
    CompletableFuture<Boolean> interrupted =
        CompletableFuture.supplyAsync(
            () -> {
              Uninterruptibles.awaitUninterruptibly(closed);
              return Thread.currentThread().isInterrupted();
            },
            scheduler);

    scheduler.close();
    closed.countDown();

    assertThat(interrupted.join()).isFalse();
  }

  private void block() {
    begun.countDown();
    try {
      new CountDownLatch(1).await();
    } catch (InterruptedException e) {
      events.add("interrupted");
    }
  }
}
