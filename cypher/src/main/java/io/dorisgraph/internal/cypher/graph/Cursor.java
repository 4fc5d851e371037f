package io.dorisgraph.internal.cypher.graph;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Results that may hold a connection until they are closed or have ended. */
public interface Cursor<T> extends AutoCloseable {
  /** Null at the end. */
  @Nullable T next();

  @Override
  default void close() {}

  static <T> Cursor<T> of(Iterator<? extends T> all) {
    return () -> all.hasNext() ? all.next() : null;
  }
}
