package io.dorisgraph.internal.executor.function;

import io.dorisgraph.internal.executor.runtime.Execution;
import io.dorisgraph.internal.executor.runtime.Trail;
import io.dorisgraph.internal.graphindex.Cell;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes an expression for a row. */
public interface Evaluator {
  /** Gives {@link Cell#MISSING} if the row has no value for it. */
  @Nullable Object of(@Nullable Object current, Trail trail);

  /** A compiled expression, which makes an evaluator for each thread of each run. */
  interface Factory {
    Evaluator open(Execution execution);
  }

  static Evaluator[] openAll(List<Factory> factories, Execution execution) {
    Evaluator[] all = new Evaluator[factories.size()];
    Arrays.setAll(all, i -> factories.get(i).open(execution));
    return all;
  }
}
