package io.dorisgraph.internal.sql.connection;

import java.util.function.LongConsumer;

/**
 * A statement that writes.
 *
 * @param counted is given the number of rows that the engine reports, and may throw
 */
public record Update(String sql, LongConsumer counted) {
  /** One whose number of rows says nothing. */
  public static Update uncounted(String sql) {
    return new Update(sql, rows -> {});
  }
}
