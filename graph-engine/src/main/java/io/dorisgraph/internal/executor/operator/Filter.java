package io.dorisgraph.internal.executor.operator;

import io.dorisgraph.internal.executor.function.RowTest;
import io.dorisgraph.internal.executor.runtime.Execution;
import io.dorisgraph.internal.executor.runtime.Operator;
import io.dorisgraph.internal.executor.runtime.Pipe;
import io.dorisgraph.internal.executor.runtime.Sink;
import io.dorisgraph.internal.executor.runtime.Trail;
import org.jspecify.annotations.Nullable;

/** Keeps the rows that pass a test. A run of vertices stays a run. */
public record Filter(RowTest.Factory condition) implements Operator {
  private static final int BATCH = 512;

  @Override
  public Sink open(Execution execution, Sink next) {
    RowTest test = condition.open(execution);
    return new Pipe(next) {
      private int[] selected = {};

      @Override
      public boolean object(@Nullable Object object, Trail trail, long bulk) {
        return !test.holds(object, trail) || next.object(object, trail, bulk);
      }

      @Override
      public boolean vertex(int vertex, Trail trail, long bulk) {
        return !test.holdsAt(vertex, trail) || next.vertex(vertex, trail, bulk);
      }

      @Override
      public boolean vertices(int[] vertices, int from, int to, Trail trail, long bulk) {
        if (test.isCostly()) {
          return super.vertices(vertices, from, to, trail, bulk);
        }
        for (int start = from; start < to; start += BATCH) {
          int end = Math.min(to, start + BATCH);
          if (selected.length < end - start) {
            selected = new int[Math.min(BATCH, 2 * (end - start))];
          }
          execution.work(end - start);
          int count = test.select(vertices, start, end, trail, selected);
          if (count > 0 && !next.vertices(selected, 0, count, trail, bulk)) {
            return false;
          }
        }
        return true;
      }
    };
  }
}
