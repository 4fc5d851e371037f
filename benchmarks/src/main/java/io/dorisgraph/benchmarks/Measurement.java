package io.dorisgraph.benchmarks;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Stopwatch;
import com.google.common.math.Quantiles;
import io.dorisgraph.benchmarks.graphs.Draw;
import io.dorisgraph.benchmarks.graphs.Draws;
import io.dorisgraph.benchmarks.graphs.Workload;
import io.dorisgraph.benchmarks.peers.Contender;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * The times of one workload on one contender. Each query is timed alone, and none is asked twice,
 * which is why JMH does not do this: it cannot end an iteration when the values run out.
 */
final class Measurement {
  /** A median wants so many, if they can be had in twice the usual time. */
  private static final int FEWEST = 3;

  private final Contender contender;
  private final Workload workload;
  private final Draws draws;
  private final Options options;
  private final List<Double> times = new ArrayList<>();
  private final List<String> answers = new ArrayList<>();
  private Duration spent = Duration.ZERO;

  Measurement(Contender contender, Workload workload, Draws draws, Options options) {
    checkState(
        !draws.measured(workload).isEmpty(), "The graph is too small for '%s'", workload.name());
    this.contender = contender;
    this.workload = workload;
    this.draws = draws;
    this.options = options;
  }

  void prepare() {
    if (workload.kind() != Workload.Kind.WRITE) {
      contender.prepare(workload, draws.warmUp(workload));
    }
  }

  /** A slow query with no parameters warms the JVM up by itself, so its first run counts. */
  void warmUp(Duration least) {
    Stopwatch watch = Stopwatch.createStarted();
    do {
      Draw draw = draws.warmUp(workload);
      long start = System.nanoTime();
      List<?> results = contender.run(workload, draw);
      Duration time = Duration.ofNanos(System.nanoTime() - start);
      if (draw.values().isEmpty() && time.compareTo(options.span()) > 0) {
        add(time, results);
        return;
      }
    } while (watch.elapsed().compareTo(least) < 0);
  }

  /** Runs the next queries for about so long. */
  void measure(Duration slice) {
    Stopwatch watch = Stopwatch.createStarted();
    while (!isDone() && watch.elapsed().compareTo(slice) < 0) {
      Draw draw = draws.measured(workload).get(count());
      long start = System.nanoTime();
      List<?> results = contender.run(workload, draw);
      add(Duration.ofNanos(System.nanoTime() - start), results);
    }
  }

  synchronized boolean isDone() {
    return count() == draws.measured(workload).size()
        || spent.compareTo(options.span().multipliedBy(count() < FEWEST ? 2 : 1)) >= 0;
  }

  synchronized Figure figure() {
    return new Figure(
        Quantiles.median().compute(times),
        Figure.Outcome.MEASURED,
        draws.measured(workload).get(0).values().isEmpty() ? List.of() : List.copyOf(times),
        workload.kind() == Workload.Kind.WRITE ? List.of() : List.copyOf(answers));
  }

  /** The figure after a query was broken off. One slow start among many hardly moves a median. */
  synchronized Figure capped() {
    if (count() < FEWEST) {
      return Figure.of((double) options.cap().toMillis(), Figure.Outcome.CAPPED);
    }
    times.add((double) options.cap().toMillis());
    return figure();
  }

  private synchronized int count() {
    return times.size();
  }

  private synchronized void add(Duration time, List<?> results) {
    spent = spent.plus(time);
    times.add(time.toNanos() / 1e6);
    answers.add(Answers.digest(results, workload.ordered()));
  }
}
