package io.dorisgraph.internal.cypher.runtime;

import java.util.List;
import java.util.function.Function;

/** Makes rows of rows. It holds no state, so all runs of a query share it. */
public interface Operator {
  Rows open(Run run, Rows input);

  static Operator chain(List<Operator> operators) {
    return operators.size() == 1
        ? operators.get(0)
        : (run, input) -> {
          Rows rows = input;
          for (Operator next : operators) {
            rows = next.open(run, rows);
          }
          return rows;
        };
  }

  /** Takes what gives the rows for the current one. */
  static Operator forEachRow(Function<Run, Rows> source) {
    return (run, input) -> input.flatMap(() -> source.apply(run));
  }
}
