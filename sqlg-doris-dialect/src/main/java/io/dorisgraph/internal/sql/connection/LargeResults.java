package io.dorisgraph.internal.sql.connection;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Suppliers;
import java.util.Collections;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Remembers which statements have given many rows, whatever their constants were. */
final class LargeResults {
  private static final long MANY_ROWS = 10_000;
  private static final Pattern CONSTANT = Pattern.compile("'[^']*+'|\\b\\d++");

  private final Set<Integer> shapes =
      Collections.newSetFromMap(
          Caffeine.newBuilder()
              .maximumSize(1_000)
              .executor(Runnable::run)
              .<Integer, Boolean>build()
              .asMap());

  /** What is known of one statement. */
  final class Statement {
    private final Supplier<Integer> shape;

    private Statement(String sql) {
      this.shape = Suppliers.memoize(() -> CONSTANT.matcher(sql).replaceAll("").hashCode());
    }

    boolean isExpected() {
      return !shapes.isEmpty() && shapes.contains(shape.get());
    }

    /** Takes the number of rows that have been read, when no more will be. */
    void note(long rows) {
      if (rows >= MANY_ROWS) {
        shapes.add(shape.get());
      } else if (!shapes.isEmpty()) {
        shapes.remove(shape.get());
      }
    }
  }

  Statement of(String sql) {
    return new Statement(sql);
  }
}
