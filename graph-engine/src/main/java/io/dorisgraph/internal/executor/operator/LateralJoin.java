package io.dorisgraph.internal.executor.operator;

import io.dorisgraph.internal.executor.runtime.Execution;
import io.dorisgraph.internal.executor.runtime.Operator;
import io.dorisgraph.internal.executor.runtime.Pipe;
import io.dorisgraph.internal.executor.runtime.Sink;
import io.dorisgraph.internal.executor.runtime.Trail;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs plans for each row on its own, and passes on the results of the first that has any. */
public record LateralJoin(List<Operator> plans, Kind kind) implements Operator {
  /** What else it does. */
  public enum Kind {
    PLAIN,
    /** It keeps a row for which there is no result. */
    OPTIONAL,
    /** The results get the row's trail in the place of their own. */
    COALESCING
  }

  @Override
  public Sink open(Execution execution, Sink next) {
    return new Join(execution, this, next);
  }

  private static final class Join extends Pipe {
    private final Kind kind;
    private final List<Sink> starts = new ArrayList<>();
    private Trail outerTrail = Trail.EMPTY;
    private long outerBulk;
    private boolean hasResult;
    private boolean wantsMore = true;

    Join(Execution execution, LateralJoin join, Sink next) {
      super(next);
      this.kind = join.kind;
      Sink results = new Results();
      join.plans.forEach(plan -> starts.add(plan.open(execution, results)));
    }

    @Override
    public boolean object(@Nullable Object object, Trail trail, long bulk) {
      outerTrail = trail;
      outerBulk = bulk;
      hasResult = false;
      wantsMore = true;
      for (int i = 0; i < starts.size() && !hasResult; i++) {
        starts.get(i).object(object, trail, 1);
        starts.get(i).end();
      }
      return (hasResult || kind != Kind.OPTIONAL) ? wantsMore : next.object(object, trail, bulk);
    }

    private final class Results extends Sink {
      @Override
      public boolean object(@Nullable Object object, Trail trail, long bulk) {
        return note(next.object(object, trail(trail), Math.multiplyExact(outerBulk, bulk)));
      }

      @Override
      public boolean vertices(int[] vertices, int from, int to, Trail trail, long bulk) {
        return from == to
            || note(
                next.vertices(
                    vertices, from, to, trail(trail), Math.multiplyExact(outerBulk, bulk)));
      }

      @Override
      public void end() {}

      private Trail trail(Trail own) {
        return kind == Kind.COALESCING ? outerTrail : own;
      }

      private boolean note(boolean more) {
        hasResult = true;
        wantsMore &= more;
        return more;
      }
    }
  }
}
