package io.dorisgraph.benchmarks;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.math.Quantiles;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Statistics;

/** Times some work with JMH, in this JVM: a fork for each figure would load a graph for each. */
public class Timed {
  private static final int ITERATIONS = 16;

  private static volatile Callable<?> work = () -> "";

  @Benchmark
  public Object run() throws Exception {
    return work.call();
  }

  /** Milliseconds. */
  static double once(Callable<?> task) throws RunnerException {
    return measure(
            task,
            new OptionsBuilder()
                .mode(Mode.SingleShotTime)
                .warmupIterations(0)
                .measurementIterations(1))
        .getMean();
  }

  /**
   * Repeats each task for about so long, an iteration of each in turn. Gives the median iteration
   * of each, in milliseconds, leaving out the first third as a warm-up.
   */
  static <K> Map<K, Double> inTurns(Map<K, Callable<?>> tasks, Duration span)
      throws RunnerException {
    ListMultimap<K, Double> means = LinkedListMultimap.create();
    Stopwatch watch = Stopwatch.createStarted();
    while (watch.elapsed().compareTo(span.multipliedBy(tasks.size())) < 0) {
      for (Map.Entry<K, Callable<?>> task : tasks.entrySet()) {
        means.put(
            task.getKey(),
            measure(task.getValue(), iteration(span.dividedBy(ITERATIONS))).getMean());
      }
    }
    return Maps.transformValues(
        Multimaps.asMap(means),
        all -> Quantiles.median().compute(all.subList(all.size() / 3, all.size())));
  }

  static double alone(Callable<?> task, Duration span) throws RunnerException {
    return requireNonNull(inTurns(Map.of(task, task), span).get(task));
  }

  private static ChainedOptionsBuilder iteration(Duration time) {
    return new OptionsBuilder()
        .mode(Mode.AverageTime)
        .measurementTime(TimeValue.milliseconds(time.toMillis()))
        .warmupIterations(0)
        .measurementIterations(1);
  }

  private static Statistics measure(Callable<?> task, ChainedOptionsBuilder options)
      throws RunnerException {
    work = task;
    return new Runner(
            options
                .include(Timed.class.getName())
                .forks(0)
                .timeUnit(TimeUnit.MILLISECONDS)
                .timeout(TimeValue.days(1))
                .verbosity(VerboseMode.SILENT)
                .shouldFailOnError(true)
                .build())
        .runSingle()
        .getPrimaryResult()
        .getStatistics();
  }
}
