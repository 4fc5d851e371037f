package io.dorisgraph.internal.executor.operator;

import io.dorisgraph.internal.executor.function.RowTest;
import io.dorisgraph.internal.executor.runtime.Execution;
import io.dorisgraph.internal.executor.runtime.Gate;
import io.dorisgraph.internal.executor.runtime.Operator;
import io.dorisgraph.internal.executor.runtime.Pipe;
import io.dorisgraph.internal.executor.runtime.Retreat;
import io.dorisgraph.internal.executor.runtime.RowBuffer;
import io.dorisgraph.internal.executor.runtime.Sink;
import io.dorisgraph.internal.executor.runtime.Trail;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends each row through every branch, or through one of two.
 *
 * @param choice if not null, the rows that pass it take the first branch, and the others the second
 * @param oneByOne whether all results of a branch come before any of the next
 * @param needsRows whether it retreats if a branch gets no row, since TinkerPop may then reduce or
 *     not
 */
public record Branches(
    List<Operator> branches, RowTest.@Nullable Factory choice, boolean oneByOne, boolean needsRows)
    implements Operator {
  @Override
  public Sink open(Execution execution, Sink next) {
    Gate gate = new Gate(next);
    RowTest test = choice == null ? null : choice.open(execution);
    Gate[] starts = new Gate[branches.size()];
    Sink[] plans = new Sink[starts.length];
    @Nullable RowBuffer[] waiting = new RowBuffer[starts.length];
    boolean[] hasRows = new boolean[starts.length];
    for (int i = 0; i < starts.length; i++) {
      plans[i] = branches.get(i).open(execution, gate);
      RowBuffer buffer = oneByOne && i > 0 ? new RowBuffer(execution) : null;
      waiting[i] = buffer;
      starts[i] = new Gate(buffer == null ? plans[i] : buffer);
    }
    return new Pipe(next) {
      @Override
      public boolean object(@Nullable Object object, Trail trail, long bulk) {
        int only = test == null ? -1 : test.holds(object, trail) ? 0 : 1;
        for (int i = 0; i < starts.length; i++) {
          if (only < 0 || only == i) {
            hasRows[i] = true;
            starts[i].object(object, trail, bulk);
          }
        }
        return gate.isOpen();
      }

      @Override
      public void end() {
        for (int i = 0; i < starts.length; i++) {
          if (needsRows && !hasRows[i]) {
            throw Retreat.unexpectedValue();
          }
          RowBuffer buffer = waiting[i];
          if (buffer != null) {
            RowBuffer.send(buffer.take(), plans[i]);
          }
          plans[i].end();
          starts[i].reopen();
          hasRows[i] = false;
        }
        gate.reopen();
        next.end();
      }
    };
  }
}
