package io.dorisgraph.internal.executor.operator;

import io.dorisgraph.internal.executor.function.Evaluator;
import io.dorisgraph.internal.executor.runtime.Execution;
import io.dorisgraph.internal.executor.runtime.Operator;
import io.dorisgraph.internal.executor.runtime.Pipe;
import io.dorisgraph.internal.executor.runtime.RowBuffer;
import io.dorisgraph.internal.executor.runtime.Sink;
import io.dorisgraph.internal.executor.runtime.Trail;
import io.dorisgraph.internal.graphindex.Cell;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.jspecify.annotations.Nullable;

/** {@code aggregate()}: holds all rows back until their keys are in the collection. */
public record Accumulate(String name, Evaluator.Factory key) implements Operator {
  /** {@code cap()}: drops all rows, and then makes one of the value. */
  public static Operator cap(Evaluator.Factory value) {
    return (execution, next) ->
        new Pipe(next) {
          @Override
          public boolean object(@Nullable Object object, Trail trail, long bulk) {
            return true;
          }

          @Override
          public void end() {
            next.object(value.open(execution).of(null, Trail.EMPTY), Trail.EMPTY, 1);
            next.end();
          }
        };
  }

  @Override
  public Sink open(Execution execution, Sink next) {
    Evaluator keyOf = key.open(execution);
    RowBuffer held = new RowBuffer(execution);
    BulkSet<Object> collection = execution.collection(name);
    return new Pipe(next) {
      @Override
      public boolean object(@Nullable Object object, Trail trail, long bulk) {
        return held.object(object, trail, bulk);
      }

      @Override
      public void end() {
        List<RowBuffer.Row> rows = held.take();
        execution.allocate((long) RowBuffer.ROW_BYTES * rows.size());
        for (RowBuffer.Row row : rows) {
          Object value = keyOf.of(row.object(), row.trail());
          if (value != Cell.MISSING) {
            collection.add(value, row.bulk());
          }
        }
        RowBuffer.send(rows, next);
        next.end();
      }
    };
  }
}
