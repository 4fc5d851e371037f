package io.dorisgraph.benchmarks.snb;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The distributions of the generator. */
final class Dice {
  static final long FIRST_DAY = Instant.parse("2010-01-01T00:00:00Z").toEpochMilli();
  static final long LAST_DAY = Instant.parse("2013-01-01T00:00:00Z").toEpochMilli();

  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  /** A count that is mostly small, and now and then several times its mean. */
  int count(double mean) {
    return (int) (random.nextExponential() * mean + random.nextDouble());
  }

  /** A rank from 0, with a probability that falls as in Zipf's law, from a flattened head. */
  int rank(int among) {
    return Math.min(among - 1, (int) (3 * Math.pow(1 + among / 3.0, random.nextDouble()) - 3));
  }

  <T> T skewed(List<T> options) {
    return options.get(rank(options.size()));
  }

  <T> T any(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }

  /** Draws so many times, and keeps each value once. */
  <T> List<T> distinct(int draws, Supplier<T> draw) {
    return Stream.generate(draw).limit(draws).distinct().toList();
  }

  /** A time between another and the end of the network's three years. */
  long after(long time) {
    return random.nextLong(time, Math.max(time + 1, LAST_DAY));
  }

  long soonAfter(long time) {
    return time + 1 + (long) (random.nextExponential() * Duration.ofHours(12).toMillis());
  }

  String words(int count) {
    return Stream.generate(() -> "w" + rank(20_000)).limit(count).collect(joining(" "));
  }
}
