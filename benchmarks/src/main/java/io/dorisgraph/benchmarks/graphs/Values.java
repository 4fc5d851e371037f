package io.dorisgraph.benchmarks.graphs;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Takes the values of parameters from a dataset's pools. */
public final class Values {
  private final Map<String, List<String>> pools;
  private final Map<String, Iterator<String>> unused = new HashMap<>();
  private final SplittableRandom random;
  private long serial;

  private Values(Map<String, List<String>> pools, long seed) {
    this.pools = pools;
    this.random = new SplittableRandom(seed);
    this.serial = seed << 32;
  }

  /** Goes round and round the first tenth of each pool. */
  static Values toWarmUp(Map<String, List<String>> pools) {
    Values values = new Values(pools, 1);
    pools.forEach(
        (name, pool) -> values.unused.put(name, Iterators.cycle(pool.subList(0, setAside(pool)))));
    return values;
  }

  /** Goes once through the rest of each pool. */
  static Values toMeasure(Map<String, List<String>> pools) {
    Values values = new Values(pools, 2);
    pools.forEach(
        (name, pool) ->
            values.unused.put(name, pool.subList(setAside(pool), pool.size()).iterator()));
    return values;
  }

  /**
   * A value that no measured query has had.
   *
   * @throws NoSuchElementException if the pool is used up
   */
  public String fresh(String pool) {
    return requireNonNull(unused.get(pool), pool).next();
  }

  /** Any value of a pool, for a query that has a fresh one besides. */
  public String any(String pool) {
    List<String> all = requireNonNull(pools.get(pool), pool);
    return all.get(random.nextInt(all.size()));
  }

  public int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  /** An id for a new vertex. */
  public String newId() {
    return "new" + serial++;
  }

  private static int setAside(List<String> pool) {
    return (pool.size() + 9) / 10;
  }
}
