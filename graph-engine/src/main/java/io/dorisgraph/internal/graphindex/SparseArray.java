package io.dorisgraph.internal.graphindex;

import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An immutable map from numbers to values, for the changes that lie over a large array. A new
 * version shares all but three small arrays with the old one.
 */
final class SparseArray<V> {
  private static final int BITS = 7;
  private static final int WIDTH = 1 << BITS;
  private static final int MASK = WIDTH - 1;
  private static final SparseArray<Object> EMPTY = new SparseArray<>(new Object[0], 0);

  /** Branches, which hold leaves, which hold values. */
  private final @Nullable Object[] root;

  private final int size;

  private SparseArray(@Nullable Object[] root, int size) {
    this.root = root;
    this.size = size;
  }

  @SuppressWarnings("unchecked")
  static <V> SparseArray<V> empty() {
    return (SparseArray<V>) EMPTY;
  }

  int size() {
    return size;
  }

  /** About how much of the heap it takes, without its values. */
  long bytes() {
    return (long) size * WIDTH;
  }

  @SuppressWarnings("unchecked")
  @Nullable V get(int number) {
    int top = number >>> (2 * BITS);
    @Nullable Object[] branch = top < root.length ? (Object[]) root[top] : null;
    @Nullable Object[] leaf = branch == null ? null : (Object[]) branch[(number >>> BITS) & MASK];
    return leaf == null ? null : (V) leaf[number & MASK];
  }

  SparseArray<V> with(int number, V value) {
    int top = number >>> (2 * BITS);
    @Nullable Object[] newRoot = Arrays.copyOf(root, Math.max(root.length, top + 1));
    @Nullable Object[] branch = copyChild(newRoot, top);
    @Nullable Object[] leaf = copyChild(branch, (number >>> BITS) & MASK);
    boolean isNew = leaf[number & MASK] == null;
    leaf[number & MASK] = value;
    return new SparseArray<>(newRoot, isNew ? size + 1 : size);
  }

  /** In the order of their numbers. */
  @SuppressWarnings("unchecked")
  void forEach(ObjIntConsumer<V> action) {
    for (int top = 0; top < root.length; top++) {
      @Nullable Object[] branch = (Object[]) root[top];
      for (int middle = 0; branch != null && middle < WIDTH; middle++) {
        @Nullable Object[] leaf = (Object[]) branch[middle];
        for (int low = 0; leaf != null && low < WIDTH; low++) {
          if (leaf[low] != null) {
            action.accept((V) leaf[low], (((top << BITS) | middle) << BITS) | low);
          }
        }
      }
    }
  }

  private static @Nullable Object[] copyChild(@Nullable Object[] parent, int index) {
    @Nullable Object[] copy =
        parent[index] instanceof Object[] child ? child.clone() : new Object[WIDTH];
    parent[index] = copy;
    return copy;
  }
}
