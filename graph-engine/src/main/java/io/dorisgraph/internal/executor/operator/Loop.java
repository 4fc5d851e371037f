package io.dorisgraph.internal.executor.operator;

import static java.util.Objects.requireNonNull;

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
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Sends rows through a body round by round, and stops as soon as no more results are wanted. The
 * body is never told of an end between rounds, so a {@code dedup()} in it remembers them all.
 *
 * @param number tells it from the plan's other loops
 * @param together whether all rows make their rounds together. If not, each makes all its own
 *     first.
 */
public record Loop(
    int number,
    Operator body,
    @Nullable Check until,
    @Nullable Check emit,
    Predicate<Execution> together)
    implements Operator {
  /** A loop that makes more rounds is most likely endless. */
  private static final int MAX_ROUNDS = 10_000;

  /** What a round adds to a trail, which the rows of later rounds keep. */
  private static final int TRAIL_BYTES = 64;

  /** A condition that is tested before each round, or after it. */
  public record Check(RowTest.Factory condition, boolean before) {}

  @Override
  public Sink open(Execution execution, Sink next) {
    return new Rounds(execution, this, next);
  }

  private static final class Rounds extends Pipe {
    private final Execution execution;
    private final Loop loop;
    private final boolean together;
    private final @Nullable RowTest until;
    private final @Nullable RowTest emit;
    private final Gate results;
    private final RowBuffer looping;
    private final Sink arrivals;
    private final Gate bodyEnd;
    private final Sink body;
    private int round;

    Rounds(Execution execution, Loop loop, Sink next) {
      super(next);
      this.execution = execution;
      this.loop = loop;
      this.together = loop.together.test(execution);
      this.until = loop.until == null ? null : loop.until.condition.open(execution);
      this.emit = loop.emit == null ? null : loop.emit.condition.open(execution);
      this.results = new Gate(next);
      this.looping = new RowBuffer(execution);
      this.arrivals = new Frontier(execution, new Arrivals(), false);
      this.bodyEnd = new Gate(arrivals);
      this.body = loop.body.open(execution, bodyEnd);
    }

    @Override
    public boolean object(@Nullable Object object, Trail trail, long bulk) {
      round = 0;
      execution.setRound(loop.number, 0);
      enter(object, trail, bulk);
      if (!together) {
        run();
      }
      return results.isOpen();
    }

    @Override
    public void end() {
      run();
      body.end();
      bodyEnd.reopen();
      results.reopen();
      next.end();
    }

    private void run() {
      round = 0;
      long trailBytes = 0;
      for (List<RowBuffer.Row> rows = looping.take();
          !rows.isEmpty() && results.isOpen();
          rows = looping.take()) {
        execution.setRound(loop.number, round++);
        if (round > MAX_ROUNDS) {
          throw new Retreat("its repeat() makes over " + MAX_ROUNDS + " rounds");
        }
        execution.work(rows.size());
        long grown = rows.get(0).trail() == Trail.EMPTY ? 0 : (long) TRAIL_BYTES * rows.size();
        execution.allocate(grown);
        trailBytes += grown;
        RowBuffer.send(rows, body);
        arrivals.end();
      }
      execution.free(trailBytes);
    }

    private void enter(@Nullable Object object, Trail trail, long bulk) {
      if (stays(true, object, trail, bulk)) {
        looping.object(object, trail, bulk);
      }
    }

    /** Applies the checks that come before a round, or those that come after it. */
    private boolean stays(boolean before, @Nullable Object object, Trail trail, long bulk) {
      boolean leaves =
          until != null
              && requireNonNull(loop.until).before == before
              && until.holds(object, trail);
      if (leaves
          || (emit != null
              && requireNonNull(loop.emit).before == before
              && emit.holds(object, trail))) {
        results.object(object, trail, bulk);
      }
      return !leaves;
    }

    /** Takes the rows that have finished a round, while others are still in it. */
    private final class Arrivals extends Sink {
      @Override
      public boolean object(@Nullable Object object, Trail trail, long bulk) {
        execution.setRound(loop.number, round);
        if (stays(false, object, trail, bulk)) {
          enter(object, trail, bulk);
        }
        execution.setRound(loop.number, round - 1);
        return results.isOpen();
      }

      @Override
      public void end() {}
    }
  }
}
