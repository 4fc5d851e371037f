package io.dorisgraph.internal.cypher.value;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.internal.cancel.Interrupts;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Cypher's four ways to compare: equality and size, which may be unknown, and the order and the
 * equivalence by which rows are sorted and grouped.
 */
public final class Comparisons {
  /** What {@link #compare} gives where every comparison is null. */
  public static final int UNKNOWN = Integer.MIN_VALUE;

  /** What it gives where every comparison is false, as with NaN. */
  public static final int UNORDERED = Integer.MAX_VALUE;

  private Comparisons() {}

  /** The operator {@code =}. */
  public static @Nullable Boolean equal(@Nullable Object one, @Nullable Object other) {
    if (one == null || other == null) {
      return null;
    } else if (one instanceof Number first) {
      return other instanceof Number second && compareNumbers(first, second) == 0;
    } else if (one instanceof String || one instanceof CypherElement) {
      return one.equals(other);
    } else if (one instanceof List<?> first && other instanceof List<?> second) {
      return first.size() == second.size() ? allEqual(first, second) : Boolean.FALSE;
    } else if (one instanceof Map<?, ?> first && other instanceof Map<?, ?> second) {
      return first.keySet().equals(second.keySet())
          ? allEqual(first.values(), first.keySet().stream().map(second::get).toList())
          : Boolean.FALSE;
    }
    return one.equals(other);
  }

  /** For the operator {@code <} and its kin: -1, 0, 1, {@link #UNKNOWN} or {@link #UNORDERED}. */
  public static int compare(@Nullable Object one, @Nullable Object other) {
    if (one instanceof Number first && other instanceof Number second) {
      return compareNumbers(first, second);
    }
    ValueType type = ValueType.of(one);
    if (type != ValueType.of(other)) {
      return UNKNOWN;
    }
    return switch (type) {
      case LIST ->
          compareLists(
              (List<?>) requireNonNull(one), (List<?>) requireNonNull(other), Comparisons::compare);
      case STRING, BOOLEAN, DATE_TIME, LOCAL_DATE_TIME, DATE, TIME, LOCAL_TIME ->
          Integer.signum(order(one, other));
      default -> UNKNOWN;
    };
  }

  /** The order of ORDER BY, in which any two values have their place. Null is last. */
  @SuppressWarnings("unchecked")
  public static int order(@Nullable Object one, @Nullable Object other) {
    if (one instanceof Number first && other instanceof Number second) {
      int size = compareNumbers(first, second);
      return size == UNORDERED ? Double.compare(first.doubleValue(), second.doubleValue()) : size;
    }
    ValueType type = ValueType.of(one);
    if (one == null || other == null || type != ValueType.of(other)) {
      return type.compareTo(ValueType.of(other));
    }
    return switch (type) {
      case NODE, RELATIONSHIP -> ((CypherElement) one).id().compareTo(((CypherElement) other).id());
      case LIST -> compareLists((List<?>) one, (List<?>) other, Comparisons::order);
      case PATH -> order(((CypherPath) one).elements(), ((CypherPath) other).elements());
      case MAP -> order(sorted((Map<?, ?>) one), sorted((Map<?, ?>) other));
      default -> ((Comparable<Object>) one).compareTo(other);
    };
  }

  /**
   * Two values fall into one group if these are equal in Java. So 1 and 1.0 do, and two nulls or
   * NaNs.
   */
  public static @Nullable Object key(@Nullable Object value) {
    if (isOwnKey(value)) {
      return value;
    } else if (value instanceof Double number) {
      return compareNumbers(number.longValue(), number) == 0 ? (Object) number.longValue() : number;
    }
    Interrupts.check();
    if (value instanceof List<?> members && members.stream().allMatch(Comparisons::isOwnKey)) {
      return members;
    } else if (value instanceof List<?> members) {
      List<@Nullable Object> keys = new ArrayList<>(members.size());
      members.forEach(member -> keys.add(key(member)));
      return keys;
    } else if (value instanceof Map<?, ?> map) {
      Map<Object, @Nullable Object> keys = new HashMap<>();
      map.forEach((name, member) -> keys.put(name, key(member)));
      return keys;
    }
    return value;
  }

  private static boolean isOwnKey(@Nullable Object value) {
    return value == null
        || value instanceof CypherElement
        || value instanceof String
        || value instanceof Long;
  }

  private static @Nullable Boolean allEqual(Collection<?> some, Collection<?> others) {
    Interrupts.check();
    Boolean all = true;
    Iterator<?> other = others.iterator();
    for (Object one : some) {
      Boolean equal = equal(one, other.next());
      if (equal == null) {
        all = null;
      } else if (!equal) {
        return false;
      }
    }
    return all;
  }

  private static int compareLists(
      List<?> one, List<?> other, Comparator<@Nullable Object> members) {
    Interrupts.check();
    for (int i = 0; i < one.size() && i < other.size(); i++) {
      int size = members.compare(one.get(i), other.get(i));
      if (size != 0) {
        return size;
      }
    }
    return Integer.compare(one.size(), other.size());
  }

  /** Exact, also for an integer that no float holds. */
  private static int compareNumbers(Number one, Number other) {
    if (one instanceof Long first && other instanceof Long second) {
      return Long.compare(first, second);
    }
    double first = one.doubleValue();
    double second = other.doubleValue();
    if (first != second) {
      return first < second ? -1 : first > second ? 1 : UNORDERED;
    }
    return (one instanceof Double && other instanceof Double) || Math.abs(first) < 0x1p53
        ? 0
        : exact(one).compareTo(exact(other));
  }

  private static BigDecimal exact(Number number) {
    return number instanceof Long whole
        ? BigDecimal.valueOf(whole)
        : new BigDecimal(number.doubleValue());
  }

  /** Maps go by their sizes, then their keys, and then their values. */
  private static List<?> sorted(Map<?, ?> map) {
    Map<?, ?> byKey = new TreeMap<>(map);
    return List.of(
        (long) map.size(), new ArrayList<>(byKey.keySet()), new ArrayList<>(byKey.values()));
  }
}
