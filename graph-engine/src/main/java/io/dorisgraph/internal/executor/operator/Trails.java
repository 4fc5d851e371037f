package io.dorisgraph.internal.executor.operator;

import io.dorisgraph.internal.executor.function.Evaluator;
import io.dorisgraph.internal.executor.runtime.Operator;
import io.dorisgraph.internal.executor.runtime.Pipe;
import io.dorisgraph.internal.executor.runtime.Trail;
import org.jspecify.annotations.Nullable;

/** The operators that change only a row's trail. */
public final class Trails {
  /** Follows each node that moves a row, if the plan keeps paths. */
  public static final Operator EXTEND_PATH =
      (execution, next) ->
          new Pipe(next) {
            @Override
            public boolean object(@Nullable Object object, Trail trail, long bulk) {
              return next.object(object, trail.movedTo(object), bulk);
            }
          };

  /** Drops the variables once none is read any more, so that rows can be merged again. */
  public static final Operator FORGET =
      (execution, next) ->
          new Pipe(next) {
            @Override
            public boolean object(@Nullable Object object, Trail trail, long bulk) {
              return next.object(object, Trail.EMPTY, bulk);
            }

            @Override
            public boolean vertex(int vertex, Trail trail, long bulk) {
              return next.vertex(vertex, Trail.EMPTY, bulk);
            }

            @Override
            public boolean vertices(int[] vertices, int from, int to, Trail trail, long bulk) {
              return next.vertices(vertices, from, to, Trail.EMPTY, bulk);
            }
          };

  private Trails() {}

  /** Sets a variable. If it is a label, the path shows it. */
  public static Operator bind(String variable, Evaluator.Factory value, boolean isLabel) {
    return (execution, next) -> {
      Evaluator evaluator = value.open(execution);
      return new Pipe(next) {
        @Override
        public boolean object(@Nullable Object object, Trail trail, long bulk) {
          return next.object(
              object, trail.with(variable, evaluator.of(object, trail), isLabel), bulk);
        }
      };
    };
  }
}
