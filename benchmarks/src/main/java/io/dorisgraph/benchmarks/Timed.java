package io.dorisgraph.benchmarks;

import java.time.Duration;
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

  /** The median of several means, in milliseconds. */
  static double average(Callable<?> task, Duration iteration, int warmUps, int iterations)
      throws RunnerException {
    return measure(task, repeated(Mode.AverageTime, iteration, warmUps, iterations))
        .getPercentile(50);
  }

  static Statistics latencies(Callable<?> task, int threads, Duration time) throws RunnerException {
    return measure(task, repeated(Mode.SampleTime, time, 2, 1).threads(threads));
  }

  private static ChainedOptionsBuilder repeated(
      Mode mode, Duration iteration, int warmUps, int iterations) {
    TimeValue time = TimeValue.milliseconds(iteration.toMillis());
    return new OptionsBuilder()
        .mode(mode)
        .warmupTime(time)
        .measurementTime(time)
        .warmupIterations(warmUps)
        .measurementIterations(iterations);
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
