package io.dorisgraph.internal.graphindex;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Items that are sorted by a key, with the start of each key's run: compressed sparse rows.
 *
 * @param first the least key
 * @param starts for each key from the first on, where its items begin; and at last their number
 */
@SuppressWarnings("ArrayRecordComponent") // Nobody changes or compares them.
record Groups(int first, int[] starts, int[] items) {
  /** A counting sort. Items that have the same key keep their order. */
  static Groups of(int[] items, IntUnaryOperator keyOf) {
    int first = Integer.MAX_VALUE;
    int last = -1;
    int[] keys = new int[items.length];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = keyOf.applyAsInt(items[i]);
      first = Math.min(first, keys[i]);
      last = Math.max(last, keys[i]);
    }
    if (last < 0) {
      return new Groups(0, new int[1], items);
    }
    int[] starts = new int[last - first + 2];
    for (int key : keys) {
      starts[key - first]++;
    }
    for (int i = 1; i < starts.length; i++) {
      starts[i] += starts[i - 1];
    }
    int[] sorted = new int[items.length];
    for (int i = keys.length - 1; i >= 0; i--) {
      sorted[--starts[keys[i] - first]] = items[i];
    }
    return new Groups(first, starts, sorted);
  }

  static int[] range(int from, int to) {
    return IntStream.range(from, to).toArray();
  }

  /** Each item's entry in another array. */
  static int[] map(int[] items, int[] values) {
    int[] mapped = new int[items.length];
    Arrays.setAll(mapped, i -> values[items[i]]);
    return mapped;
  }
}
