package io.dorisgraph.internal.graphindex;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One key's value for each element of a table, by the element's number. A value is held once, in a
 * dictionary, and an element has its code. So a filter need test each value only once.
 */
public final class PropertyColumn {
  /** The code of a value that has changed since the dictionary was made. */
  public static final int CHANGED = -1;

  private final Dictionary values;
  private final int first;
  private final int[] codes;

  /** The elements that have each code, if the column can be searched. */
  private final @Nullable Groups postings;

  private final SparseArray<Object> changed;
  private final long changedBytes;
  private final boolean hasUnusualNumbers;

  private PropertyColumn(
      Dictionary values,
      int first,
      int[] codes,
      @Nullable Groups postings,
      SparseArray<Object> changed,
      long changedBytes,
      boolean hasUnusualNumbers) {
    this.hasUnusualNumbers = hasUnusualNumbers;
    this.values = values;
    this.first = first;
    this.codes = codes;
    this.postings = postings;
    this.changed = changed;
    this.changedBytes = changedBytes;
  }

  /** Collects cells, in any order. */
  static final class Builder {
    private final Dictionary values = new Dictionary();
    private final IntArrayList codes = new IntArrayList();
    private int first = Integer.MAX_VALUE;
    private boolean hasUnusualNumbers;

    Builder() {
      values.add(Cell.MISSING);
    }

    void set(int element, Object cell) {
      if (cell != Cell.MISSING) {
        codes.resize(Math.max(codes.size(), element + 1));
        codes.set(element, values.add(cell));
        first = Math.min(first, element);
        hasUnusualNumbers |= isUnusualNumber(cell);
      }
    }

    long bytes() {
      return values.bytes() + 2L * Integer.BYTES * Math.max(0, codes.size() - first);
    }

    PropertyColumn build(boolean searchable) {
      int start = Math.min(first, codes.size());
      int[] all = Arrays.copyOfRange(codes.buffer, start, codes.size());
      Groups postings =
          searchable
              ? Groups.of(
                  IntStream.range(start, codes.size())
                      .filter(element -> codes.get(element) != 0)
                      .toArray(),
                  codes::get)
              : null;
      return new PropertyColumn(
          values, start, all, postings, SparseArray.empty(), 0, hasUnusualNumbers);
    }
  }

  /** The values that have codes. The first is {@link Cell#MISSING}. */
  public Dictionary dictionary() {
    return values;
  }

  /** Whether it may have a number that is neither an Integer nor a Long. */
  public boolean hasUnusualNumbers() {
    return hasUnusualNumbers;
  }

  public int code(int element) {
    if (changed.get(element) != null) {
      return CHANGED;
    }
    int index = element - first;
    return index >= 0 && index < codes.length ? codes[index] : 0;
  }

  /** Fills the start of an array with the codes of a run of elements. */
  public void codes(int[] elements, int from, int to, int[] found) {
    for (int i = from; i < to; i++) {
      int index = elements[i] - first;
      found[i - from] = index >= 0 && index < codes.length ? codes[index] : 0;
    }
    for (int i = changed.indexOfAny(elements, from, to);
        i < to;
        i = changed.indexOfAny(elements, i + 1, to)) {
      found[i - from] = CHANGED;
    }
  }

  /** A plain value, or a {@link Cell}. */
  public Object get(int element) {
    int code = code(element);
    return code == CHANGED ? requireNonNull(changed.get(element)) : values.get(code);
  }

  /** Fills the slice with the vertices whose cell equals one of these by Java's rules. */
  public void seek(Set<?> cells, Slice slice) {
    Groups groups = requireNonNull(postings, "only columns of vertices can be searched");
    IntArrayList found = new IntArrayList();
    for (Object cell : cells) {
      int group = values.find(cell) - groups.first();
      if (group < 0 || group >= groups.starts().length - 1) {
        continue;
      }
      slice.set(groups.items(), null, groups.starts()[group], groups.starts()[group + 1]);
      if (cells.size() == 1 && changed.size() == 0) {
        return;
      }
      addUnchanged(slice, found);
    }
    changed.forEach(
        (cell, element) -> {
          if (cells.contains(cell)) {
            found.add(element);
          }
        });
    slice.set(found.buffer, null, 0, found.size());
  }

  /** Fills the slice with the vertices that have any value. */
  public void seekAll(Slice slice) {
    int[] all = requireNonNull(postings).items();
    slice.set(all, null, 0, all.length);
    if (changed.size() > 0) {
      IntArrayList found = new IntArrayList();
      addUnchanged(slice, found);
      changed.forEach(
          (cell, element) -> {
            if (cell != Cell.MISSING) {
              found.add(element);
            }
          });
      slice.set(found.buffer, null, 0, found.size());
    }
  }

  /** Each value that a vertex has, or once had, and about how many have it. */
  public Map<Object, Integer> counts() {
    Groups groups = requireNonNull(postings);
    Map<Object, Integer> counts = new HashMap<>();
    for (int group = 0; group < groups.starts().length - 1; group++) {
      counts.put(
          values.get(groups.first() + group), groups.starts()[group + 1] - groups.starts()[group]);
    }
    changed.forEach((cell, element) -> counts.merge(cell, 1, Integer::sum));
    counts.remove(Cell.MISSING);
    return counts;
  }

  private void addUnchanged(Slice slice, IntArrayList found) {
    found.ensureCapacity(slice.size() + changed.size());
    for (int start = slice.from; start < slice.to; ) {
      int end = changed.indexOfAny(slice.vertices, start, slice.to);
      found.add(slice.vertices, start, end - start);
      start = end + 1;
    }
  }

  PropertyColumn with(int element, Object cell) {
    return cell.equals(get(element))
        ? this
        : new PropertyColumn(
            values,
            first,
            codes,
            postings,
            changed.with(element, cell),
            changedBytes + Dictionary.bytesOf(cell) - Dictionary.bytesOf(changed.get(element)),
            hasUnusualNumbers || isUnusualNumber(cell));
  }

  /** A column without changes, in which the elements with these numbers are numbered from 0. */
  PropertyColumn compacted(int[] elements) {
    Builder builder = new Builder();
    for (int i = 0; i < elements.length; i++) {
      builder.set(i, get(elements[i]));
    }
    return builder.build(postings != null);
  }

  private static boolean isUnusualNumber(Object cell) {
    return cell instanceof Number && !(cell instanceof Integer || cell instanceof Long);
  }

  public int changeCount() {
    return changed.size();
  }

  long bytes() {
    long searching =
        postings == null ? 0 : (long) postings.items().length + postings.starts().length;
    return values.bytes()
        + Integer.BYTES * (codes.length + searching)
        + changed.bytes()
        + changedBytes;
  }
}
