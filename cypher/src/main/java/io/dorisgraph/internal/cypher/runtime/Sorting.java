package io.dorisgraph.internal.cypher.runtime;

import com.google.common.collect.ImmutableList;
import io.dorisgraph.internal.cypher.value.Comparisons;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A stable sort.
 *
 * @param page if there is one, only the rows up to its end are kept
 */
public record Sorting(List<Evaluator> keys, List<Boolean> descending, @Nullable Page page)
    implements Operator {
  @SuppressWarnings("ArrayRecordComponent") // Nobody compares them.
  private record Entry(@Nullable Object[] keys, long number, @Nullable Object[] row, long bytes) {}

  @Override
  public Rows open(Run run, Rows input) {
    return Rows.later(() -> Rows.each(sorted(run, input), entry -> run.load(entry.row)));
  }

  private List<Entry> sorted(Run run, Rows input) {
    long wanted = page == null ? Long.MAX_VALUE : Math.max(1, page.end(run));
    Comparator<Entry> order =
        (one, other) -> {
          run.tick();
          for (int i = 0; i < keys.size(); i++) {
            int size = compare(i, one.keys[i], other.keys[i]);
            if (size != 0) {
              return size;
            }
          }
          return Long.compare(one.number, other.number);
        };
    Queue<Entry> kept =
        wanted == Long.MAX_VALUE ? new ArrayDeque<>() : new PriorityQueue<>(order.reversed());
    for (long number = 0; input.next(); number++) {
      Object first = keys.get(0).of(run);
      // Most rows lose to the worst one by their first key alone.
      if (kept.size() < wanted || compare(0, first, kept.element().keys[0]) <= 0) {
        @Nullable Object[] values = new Object[keys.size()];
        for (int i = 0; i < values.length; i++) {
          values[i] = i == 0 ? first : keys.get(i).of(run);
        }
        kept.add(
            new Entry(values, number, run.row.clone(), run.hold(run.row, 1) + run.hold(values, 1)));
        if (kept.size() > wanted) {
          run.free(kept.remove().bytes);
        }
      }
    }
    return ImmutableList.sortedCopyOf(order, kept);
  }

  private int compare(int key, @Nullable Object one, @Nullable Object other) {
    return descending.get(key) ? Comparisons.order(other, one) : Comparisons.order(one, other);
  }
}
