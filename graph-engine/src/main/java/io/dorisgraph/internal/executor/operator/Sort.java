package io.dorisgraph.internal.executor.operator;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.primitives.Booleans;
import io.dorisgraph.internal.executor.function.Comparisons;
import io.dorisgraph.internal.executor.function.Evaluator;
import io.dorisgraph.internal.executor.runtime.Execution;
import io.dorisgraph.internal.executor.runtime.Operator;
import io.dorisgraph.internal.executor.runtime.RowBuffer;
import io.dorisgraph.internal.executor.runtime.Sink;
import io.dorisgraph.internal.executor.runtime.Trail;
import io.dorisgraph.internal.graphindex.Cell;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Sorts rows. If only the first few are wanted, it keeps only those that can still be among them.
 */
public final class Sort extends Mergeable {
  /**
   * How to sort.
   *
   * @param wanted how many of the first rows will be taken
   * @param isStable whether tied rows keep their order. If not, their objects decide.
   */
  public record Spec(
      List<Evaluator.Factory> keys,
      List<Boolean> descending,
      long wanted,
      Predicate<Execution> isStable)
      implements Operator {
    @Override
    public Sink open(Execution execution, Sink next) {
      return new Sort(execution, this, next);
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // Nobody changes or compares them.
  private record Entry(@Nullable Object[] keys, RowBuffer.Row row) {}

  private static final int ENTRY_BYTES = 2 * RowBuffer.ROW_BYTES;

  private final Execution execution;
  private final Comparisons comparisons;
  private final Evaluator[] keys;
  private final boolean[] descending;
  private final long wanted;
  private final boolean isStable;
  private final List<Entry> entries = new ArrayList<>();

  /** The last row that is wanted, of those so far. */
  private @Nullable Entry worst;

  private Sort(Execution execution, Spec spec, Sink next) {
    super(next);
    this.execution = execution;
    this.comparisons = new Comparisons(execution);
    this.keys = Evaluator.openAll(spec.keys, execution);
    this.descending = Booleans.toArray(spec.descending);
    this.wanted = Math.max(1, spec.wanted);
    this.isStable = spec.isStable.test(execution);
  }

  @Override
  public boolean object(@Nullable Object object, Trail trail, long bulk) {
    Object first = keys[0].of(object, trail);
    if (first == Cell.MISSING || (worst != null && compare(0, first, worst.keys[0]) > 0)) {
      return true;
    }
    @Nullable Object[] values = new Object[keys.length];
    values[0] = first;
    for (int i = 1; i < values.length; i++) {
      values[i] = keys[i].of(object, trail);
      if (values[i] == Cell.MISSING) {
        return true;
      }
    }
    add(new Entry(values, new RowBuffer.Row(object, trail, bulk)));
    return true;
  }

  @Override
  public void end() {
    entries.sort(this::compare);
    RowBuffer.send(Lists.transform(entries, Entry::row), next);
    keepFirst(0);
    worst = null;
    next.end();
  }

  @Override
  void absorb(Mergeable copy) {
    ((Sort) copy).entries.forEach(this::add);
  }

  private void add(Entry entry) {
    if (worst != null && compare(entry, worst) > 0) {
      return;
    }
    execution.allocate(ENTRY_BYTES);
    entries.add(entry);
    if (entries.size() / 2 > wanted) {
      entries.sort(this::compare);
      keepFirst((int) wanted);
      worst = Iterables.getLast(entries);
    }
  }

  private void keepFirst(int count) {
    execution.free((long) ENTRY_BYTES * (entries.size() - count));
    entries.subList(count, entries.size()).clear();
  }

  private int compare(Entry one, Entry other) {
    execution.work(1);
    for (int i = 0; i < keys.length; i++) {
      int comparison = compare(i, one.keys[i], other.keys[i]);
      if (comparison != 0) {
        return comparison;
      }
    }
    return isStable ? 0 : comparisons.tie(one.row.object(), other.row.object());
  }

  private int compare(int key, @Nullable Object one, @Nullable Object other) {
    return descending[key] ? comparisons.order(other, one) : comparisons.order(one, other);
  }
}
