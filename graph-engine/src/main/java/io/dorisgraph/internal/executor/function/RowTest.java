package io.dorisgraph.internal.executor.function;

import io.dorisgraph.internal.executor.runtime.Execution;
import io.dorisgraph.internal.executor.runtime.Trail;
import io.dorisgraph.internal.executor.runtime.VertexRef;
import org.jspecify.annotations.Nullable;

/** Says whether a condition holds for a row. */
public interface RowTest {
  boolean holds(@Nullable Object current, Trail trail);

  default boolean holdsAt(int vertex, Trail trail) {
    return holds(new VertexRef(vertex), trail);
  }

  /** Copies the vertices for which it holds to the start of another array, and counts them. */
  default int select(int[] vertices, int from, int to, Trail trail, int[] selected) {
    int count = 0;
    for (int i = from; i < to; i++) {
      if (holdsAt(vertices[i], trail)) {
        selected[count++] = vertices[i];
      }
    }
    return count;
  }

  /** Whether it may take long, and so should not be asked about rows that may not be wanted. */
  default boolean isCostly() {
    return false;
  }

  /** A compiled condition, which makes a test for each thread of each run. */
  interface Factory {
    RowTest open(Execution execution);
  }
}
