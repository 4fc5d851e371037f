package io.dorisgraph.internal.executor.runtime;

import java.util.List;

/** A compiled node. It has no state, so it serves any number of runs at once. */
public interface Operator {
  /** The sink that does its work for one thread of one run. */
  Sink open(Execution execution, Sink next);

  /** The operators one after another. */
  static Operator chain(List<Operator> operators) {
    return (execution, next) -> {
      Sink sink = next;
      for (int i = operators.size() - 1; i >= 0; i--) {
        sink = operators.get(i).open(execution, sink);
      }
      return sink;
    };
  }
}
