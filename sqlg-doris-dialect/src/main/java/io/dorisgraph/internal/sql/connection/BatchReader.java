package io.dorisgraph.internal.sql.connection;

import java.util.Optional;

/** A way to a result that is faster than JDBC if it is large. */
public interface BatchReader extends AutoCloseable {
  BatchReader NONE = (engine, sql) -> Optional.empty();

  /** The result before its first batch. Empty if JDBC must read it after all. */
  Optional<Batches> open(Engine engine, String sql);

  /** False if it is known to decline every statement for now. This asks no server. */
  default boolean mayRead() {
    return !equals(NONE);
  }

  /** Whether it would try a statement just now. */
  default boolean isAvailable(Engine engine) {
    return mayRead();
  }

  @Override
  default void close() {}
}
