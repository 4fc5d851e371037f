package io.dorisgraph.internal.settings;

/**
 * Divides {@code cacheMegabytes} among the caches of a graph that grow with its data. The shares
 * add up to the whole.
 */
public record MemoryBudget(long bytes) {
  private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();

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

  /** What the queries that run on the graph index hold while they run. */
  public long operatorBytes() {
    return percent(10);
  }

  /** The labels of vertices that an adapter has lately ingested. */
  public long ingestionBytes() {
    return percent(25);
  }

  public long planBytes() {
    return percent(4);
  }

  /** The plans that have been compiled to operators. */
  public long programBytes() {
    return percent(1);
  }

  public long resultBytes() {
    return percent(5);
  }

  private long percent(int share) {
    return bytes * share / 100;
  }
}
