package io.dorisgraph.internal.executor.operator;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.executor.runtime.Sink;
import io.dorisgraph.internal.executor.runtime.Trail;
import org.jspecify.annotations.Nullable;

/** Counts rows. A run of vertices costs one step. */
public final class Count extends Mergeable {
  private long count;

  public Count(Sink next) {
    super(next);
  }

  @Override
  public boolean object(@Nullable Object object, Trail trail, long bulk) {
    return add(bulk);
  }

  @Override
  public boolean vertex(int vertex, Trail trail, long bulk) {
    return add(bulk);
  }

  @Override
  public boolean vertices(int[] vertices, int from, int to, Trail trail, long bulk) {
    return add(Math.multiplyExact(bulk, to - from));
  }

  @Override
  public void end() {
    next.object(count, Trail.EMPTY, 1);
    count = 0;
    next.end();
  }

  @Override
  void absorb(Mergeable copy) {
    add(((Count) copy).count);
  }

  @CanIgnoreReturnValue
  private boolean add(long rows) {
    count = Math.addExact(count, rows);
    return true;
  }
}
