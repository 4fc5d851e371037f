package io.dorisgraph.internal.executor.runtime;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/**
 * Takes the rows of an operator. A row is an object, a trail and a bulk. Vertices come as numbers,
 * and if possible many at once, as a run of an array that is valid only during the call. Each
 * method gives false once no more rows are wanted, and any that still come are ignored.
 */
public abstract class Sink {
  @CanIgnoreReturnValue
  public abstract boolean object(@Nullable Object object, Trail trail, long bulk);

  @CanIgnoreReturnValue
  public boolean vertex(int vertex, Trail trail, long bulk) {
    return object(new VertexRef(vertex), trail, bulk);
  }

  /** Rows that differ only in their vertices, such as those of one list of neighbours. */
  @CanIgnoreReturnValue
  public boolean vertices(int[] vertices, int from, int to, Trail trail, long bulk) {
    for (int i = from; i < to; i++) {
      if (!vertex(vertices[i], trail, bulk)) {
        return false;
      }
    }
    return true;
  }

  /** Rows that differ in their bulks too, which are given by the vertices' numbers. */
  @CanIgnoreReturnValue
  public boolean frontier(int[] vertices, int from, int to, Trail trail, long[] bulks) {
    for (int i = from; i < to; i++) {
      if (!vertex(vertices[i], trail, bulks[vertices[i]])) {
        return false;
      }
    }
    return true;
  }

  /** No more rows come. It passes on what it has held back, and is then ready to begin anew. */
  public abstract void end();
}
