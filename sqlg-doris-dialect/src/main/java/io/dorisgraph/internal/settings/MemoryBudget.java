package io.dorisgraph.internal.settings;

/**
 * Divides {@code cacheMegabytes} among the caches of a graph that grow with its data. The shares
 * add up to the whole.
 */
public record MemoryBudget(long bytes) {
  private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();

  private static final int OPERATOR_PERCENT = 20;
  public static final long DEFAULT_MEGABYTES = (HEAP_BYTES / 2) >> 20;

  /** With less, steps in the JVM would send a statement for each traverser. */
  private static final long MIN_PREFETCH_BYTES = Math.min(32 << 20, HEAP_BYTES / 5);

  /** Rows that were fetched ahead for steps in the JVM. This is the only share with a minimum. */
  public long prefetchBytes() {
    return Math.max(MIN_PREFETCH_BYTES, percent(15));
  }

  public long indexBytes() {
    return percent(40);
  }

  /** What queries on the graph index, and algorithms, hold while they run. */
  public long operatorBytes() {
    return percent(OPERATOR_PERCENT);
  }

  /** The least {@code cacheMegabytes} with which they may hold so much. */
  public static long megabytesFor(long operatorBytes) {
    return ((operatorBytes * 100 / OPERATOR_PERCENT) >> 20) + 1;
  }

  /** The labels of vertices that an adapter has lately ingested. */
  public long ingestionBytes() {
    return percent(15);
  }

  public long planBytes() {
    return percent(3);
  }

  /** The plans that have been compiled to operators. */
  public long programBytes() {
    return percent(1);
  }

  /** The compiled queries of Cypher. */
  public long cypherBytes() {
    return percent(1);
  }

  public long resultBytes() {
    return percent(5);
  }

  private long percent(int share) {
    return bytes * share / 100;
  }
}
