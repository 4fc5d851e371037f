package io.dorisgraph.benchmarks;

import com.google.common.math.Quantiles;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * One cell of a table, as a rule in milliseconds.
 *
 * @param times the time of each query in its sequence, or none if all the queries are the same
 * @param answers a digest of each query's results, or none
 */
record Figure(double value, Outcome outcome, List<Double> times, List<String> answers) {
  enum Outcome {
    MEASURED,
    /** The work was broken off, and so takes longer than the value. */
    CAPPED,
    FAILED
  }

  static Figure of(double value) {
    return of(value, Outcome.MEASURED);
  }

  static Figure of(double value, Outcome outcome) {
    return new Figure(value, outcome, List.of(), List.of());
  }

  /**
   * How many times as long as another it is. A slow contender gets less far in the sequence, and
   * starts differ widely in cost, so only the queries that both have run are compared.
   */
  double over(Figure base) {
    int shared = Math.min(times.size(), base.times.size());
    return shared == 0
        ? value / base.value
        : Quantiles.median()
            .compute(
                IntStream.range(0, shared)
                    .mapToDouble(i -> times.get(i) / base.times.get(i))
                    .toArray());
  }

  /** The first query that both have run and answered differently. */
  OptionalInt firstDifference(Figure other) {
    return IntStream.range(0, Math.min(answers.size(), other.answers.size()))
        .filter(i -> !answers.get(i).equals(other.answers.get(i)))
        .findFirst();
  }
}
