package io.dorisgraph.internal.executor.function;

import io.dorisgraph.internal.executor.runtime.Execution;
import io.dorisgraph.internal.executor.runtime.Operator;
import io.dorisgraph.internal.executor.runtime.RowBuffer;
import io.dorisgraph.internal.executor.runtime.Sink;
import io.dorisgraph.internal.executor.runtime.Trail;
import io.dorisgraph.internal.executor.runtime.VertexRef;
import io.dorisgraph.internal.graphindex.Cell;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a plan for one row at a time, as far as its first result. */
public final class Subplan extends Sink implements Evaluator {
  private final Execution execution;
  private final Sink start;
  private @Nullable Object first = Cell.MISSING;

  public Subplan(Operator plan, Execution execution) {
    this.execution = execution;
    this.start = plan.open(execution, this);
  }

  /** The condition that one of the plans has a result, or else that none has. */
  public static RowTest.Factory exists(List<Operator> plans, boolean wanted) {
    return execution -> {
      List<Subplan> subplans = new ArrayList<>();
      plans.forEach(plan -> subplans.add(new Subplan(plan, execution)));
      return new RowTest() {
        @Override
        public boolean holds(@Nullable Object current, Trail trail) {
          for (Subplan subplan : subplans) {
            if (subplan.of(current, trail) != Cell.MISSING) {
              return wanted;
            }
          }
          return !wanted;
        }

        @Override
        public boolean isCostly() {
          return true;
        }
      };
    };
  }

  @Override
  public @Nullable Object of(@Nullable Object current, Trail trail) {
    long before = execution.usedBytes();
    execution.work(1);
    start.object(current, trail, 1);
    Object result = result();
    if (result == Cell.MISSING
        || result instanceof Number
        || result instanceof String
        || result instanceof VertexRef) {
      // Nothing is left of the lists and maps that the plan has made on its way.
      execution.free(execution.usedBytes() - before);
    }
    return result;
  }

  /** The first result for all these rows together. */
  public @Nullable Object of(List<RowBuffer.Row> rows) {
    RowBuffer.send(rows, start);
    return result();
  }

  @Override
  public boolean object(@Nullable Object object, Trail trail, long bulk) {
    if (first == Cell.MISSING) {
      first = object;
    }
    return false;
  }

  @Override
  public void end() {}

  private @Nullable Object result() {
    start.end();
    Object result = first;
    first = Cell.MISSING;
    return result;
  }
}
