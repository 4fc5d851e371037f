package io.dorisgraph.internal.cypher.runtime;

import com.google.common.math.LongMath;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.cancel.Interrupts;
import io.dorisgraph.internal.cypher.graph.CypherGraph;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One run of a query: its row, its graph, and what it holds. */
public final class Run implements AutoCloseable {
  private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 4;
  private static final int WORK_BETWEEN_CHECKS = 4_096;
  private static final int VALUE_BYTES = 32;

  /** What the run held at some point. */
  public record Mark(long opened, long bytes) {}

  /** An operator writes its own slots, and finds the others as it has left them. */
  public final @Nullable Object[] row;

  public final CypherGraph graph;
  public final Map<String, @Nullable Object> parameters;
  public final Instant now = Instant.now();
  public final Changes changes = new Changes();

  /** What an evaluator keeps from row to row, by the evaluator. */
  final IdentityHashMap<Object, Object> memos = new IdentityHashMap<>(2);

  private final TreeMap<Long, Runnable> closers = new TreeMap<>();

  /** For each width of row, the list or map that each slot held last. */
  private final Map<Integer, @Nullable Object[]> counted = new HashMap<>();

  private long opened;
  private long bytes;
  private int work;

  public Run(int width, CypherGraph graph, Map<String, @Nullable Object> parameters) {
    this.row = new Object[width];
    this.graph = graph;
    this.parameters = parameters;
  }

  /** Counts a step of work, and now and then ends a run that has been cancelled. */
  public void tick() {
    if (++work % WORK_BETWEEN_CHECKS == 0) {
      Interrupts.check();
    }
  }

  public Mark mark() {
    return new Mark(opened, bytes);
  }

  /** Lets go of all that has been taken since. */
  public void release(Mark mark) {
    while (!closers.isEmpty() && closers.lastKey() >= mark.opened) {
      closers.pollLastEntry().getValue().run();
    }
    bytes = mark.bytes;
  }

  @Override
  public void close() {
    release(new Mark(0, 0));
  }

  /**
   * Takes what closes a cursor, in case it is not read to its end, and gives what closes it sooner.
   */
  @CanIgnoreReturnValue
  Runnable own(Runnable closer) {
    long number = opened++;
    closers.put(number, closer);
    return () -> Optional.ofNullable(closers.remove(number)).ifPresent(Runnable::run);
  }

  /** Counts about as much memory as so many copies of a value take, and gives that. */
  @CanIgnoreReturnValue
  public long hold(@Nullable Object value, long times) {
    long size = LongMath.saturatedMultiply(times, sizeOf(value));
    bytes = LongMath.saturatedAdd(bytes, size);
    if (bytes > MAX_BYTES) {
      throw new DorisGraphException(
          ErrorCode.LIMIT_EXCEEDED,
          "the query holds more rows than fit into a quarter of the heap; filter, aggregate or add a LIMIT sooner");
    }
    return size;
  }

  void free(long size) {
    bytes -= size;
  }

  /** A copy of the row, which counts as held. */
  @Nullable Object[] keep() {
    hold(row, 1);
    return row.clone();
  }

  void load(@Nullable Object[] kept) {
    System.arraycopy(kept, 0, row, 0, row.length);
  }

  /** Neighbouring rows often share a list or a map, which then counts once. */
  private long sizeOf(@Nullable Object value) {
    if (value instanceof Object[] slots) {
      long size = VALUE_BYTES;
      for (int i = 0; i < slots.length; i++) {
        size +=
            slots[i] == null ? Integer.BYTES : isCounted(slots, i) ? VALUE_BYTES : sizeOf(slots[i]);
      }
      return size;
    }
    return VALUE_BYTES
        + (value instanceof String text
            ? text.length()
            : value instanceof Collection<?> members
                ? (long) VALUE_BYTES * members.size()
                : value instanceof Map<?, ?> map ? 2L * VALUE_BYTES * map.size() : 0);
  }

  @SuppressWarnings("ReferenceEquality") // Only the same object takes no more memory.
  private boolean isCounted(@Nullable Object[] slots, int index) {
    Object value = slots[index];
    if (!(value instanceof Collection || value instanceof Map)) {
      return false;
    }
    @Nullable Object[] last = counted.computeIfAbsent(slots.length, Object[]::new);
    boolean isSame = last[index] == value;
    last[index] = value;
    return isSame;
  }
}
