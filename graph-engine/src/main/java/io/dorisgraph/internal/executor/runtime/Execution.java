package io.dorisgraph.internal.executor.runtime;

import io.dorisgraph.internal.cancel.Interrupts;
import io.dorisgraph.internal.graphindex.Snapshot;
import io.dorisgraph.internal.graphindex.VertexTable;
import io.dorisgraph.internal.plan.Arguments;
import io.dorisgraph.internal.plan.Expression;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.jspecify.annotations.Nullable;

/** One thread's part in one run of a plan: what it reads, and its share of memory and time. */
public final class Execution implements AutoCloseable {
  /** A run has this much without asking, and reserves more in portions of this size. */
  private static final long PORTION_BYTES = 256 << 10;

  private static final int WORK_BETWEEN_CHECKS = 1 << 14;

  /** What the threads of one run have in common. */
  private static final class Shared {
    final Map<String, BulkSet<Object>> collections = new ConcurrentHashMap<>();
    final AtomicLong reservedBytes = new AtomicLong();
  }

  private final Snapshot snapshot;
  private final Arguments arguments;
  private final Resources resources;
  private final Shared shared;
  private final int[] rounds;
  private long freeBytes = PORTION_BYTES;
  private long usedBytes;
  private int workLeft = WORK_BETWEEN_CHECKS;

  /** Takes how many loops the plan has. */
  public Execution(Snapshot snapshot, Arguments arguments, Resources resources, int loops) {
    this(snapshot, arguments, resources, new Shared(), loops);
  }

  private Execution(
      Snapshot snapshot, Arguments arguments, Resources resources, Shared shared, int loops) {
    this.snapshot = snapshot;
    this.arguments = arguments;
    this.resources = resources;
    this.shared = shared;
    this.rounds = new int[loops];
  }

  /** For another thread of the same run. */
  public Execution fork() {
    return new Execution(snapshot, arguments, resources, shared, rounds.length);
  }

  public Snapshot snapshot() {
    return snapshot;
  }

  public VertexTable vertices() {
    return snapshot.vertices();
  }

  public Resources resources() {
    return resources;
  }

  /** The value of a parameter or a constant. */
  public @Nullable Object argument(Expression operand) {
    return arguments.valueOf(operand);
  }

  /** What {@code aggregate()} has collected under a name so far. */
  public BulkSet<Object> collection(String name) {
    return shared.collections.computeIfAbsent(name, unused -> new BulkSet<>());
  }

  public Map<String, BulkSet<Object>> collections() {
    return shared.collections;
  }

  /** How many rounds the rows have made of the loop with this number. */
  public int round(int loop) {
    return rounds[loop];
  }

  public void setRound(int loop, int round) {
    rounds[loop] = round;
  }

  /** Counts some steps of work, and now and then ends a run that has been cancelled. */
  public void work(int amount) {
    workLeft -= amount;
    if (workLeft < 0) {
      workLeft = WORK_BETWEEN_CHECKS;
      Interrupts.check();
    }
  }

  public void allocate(long bytes) {
    usedBytes += bytes;
    freeBytes -= bytes;
    if (freeBytes < 0) {
      long more = PORTION_BYTES - freeBytes;
      if (!resources.tryReserve(more)) {
        throw new Retreat("it needs more memory than cacheMegabytes leaves to the operators");
      }
      shared.reservedBytes.addAndGet(more);
      freeBytes += more;
    }
  }

  public void free(long bytes) {
    usedBytes -= bytes;
    freeBytes += bytes;
  }

  /** What this thread has allocated, and not freed. */
  public long usedBytes() {
    return usedBytes;
  }

  /** Gives back the memory of all the run's threads. */
  @Override
  public void close() {
    resources.release(shared.reservedBytes.getAndSet(0));
  }
}
