package io.dorisgraph.internal.executor.operator;

import com.google.common.math.LongMath;
import io.dorisgraph.internal.executor.runtime.Execution;
import io.dorisgraph.internal.executor.runtime.Operator;
import io.dorisgraph.internal.executor.runtime.Pipe;
import io.dorisgraph.internal.executor.runtime.Sink;
import io.dorisgraph.internal.executor.runtime.Trail;
import org.jspecify.annotations.Nullable;

/** Keeps the rows from one position up to another, and then stops those before it. */
public record Limit(long start, long end) implements Operator {
  @Override
  public Sink open(Execution execution, Sink next) {
    return new Pipe(next) {
      private long position;

      @Override
      public boolean object(@Nullable Object object, Trail trail, long bulk) {
        long before = position;
        position = LongMath.saturatedAdd(before, bulk);
        long kept = Math.min(position, end) - Math.max(before, start);
        return (kept <= 0 || next.object(object, trail, kept)) && position < end;
      }

      @Override
      public void end() {
        position = 0;
        next.end();
      }
    };
  }
}
