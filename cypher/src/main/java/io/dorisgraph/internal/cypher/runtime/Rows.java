package io.dorisgraph.internal.cypher.runtime;

import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts one row after another into the slots of a {@link Run}. It is not asked again once it has
 * ended.
 */
public interface Rows {
  Rows NONE = () -> false;

  boolean next();

  /** The row as it is, so many times. */
  static Rows times(long count) {
    return new Rows() {
      private long left = count;

      @Override
      public boolean next() {
        return left-- > 0;
      }
    };
  }

  /** Makes its rows only when the first is asked for. */
  static Rows later(Supplier<Rows> source) {
    return new Rows() {
      private @Nullable Rows rows;

      @Override
      public boolean next() {
        rows = rows == null ? source.get() : rows;
        return rows.next();
      }
    };
  }

  /** Rows that were kept. */
  static Rows of(Run run, List<@Nullable Object[]> kept) {
    return each(kept, run::load);
  }

  /** A row for each item, which the action puts into its slots. */
  static <T extends @Nullable Object> Rows each(Iterable<T> items, Consumer<T> action) {
    Iterator<T> rest = items.iterator();
    return () -> {
      boolean hasNext = rest.hasNext();
      if (hasNext) {
        action.accept(rest.next());
      }
      return hasNext;
    };
  }

  /** For each of these rows, those that the source gives for it. */
  default Rows flatMap(Supplier<Rows> source) {
    return new Rows() {
      private Rows inner = NONE;

      @Override
      public boolean next() {
        while (!inner.next()) {
          if (!Rows.this.next()) {
            return false;
          }
          inner = source.get();
        }
        return true;
      }
    };
  }
}
