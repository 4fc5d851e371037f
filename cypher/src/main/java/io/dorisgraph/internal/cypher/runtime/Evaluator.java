package io.dorisgraph.internal.cypher.runtime;

import io.dorisgraph.internal.cypher.value.CypherException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Computes a value of the current row. */
public interface Evaluator {
  @Nullable Object of(Run run);

  default boolean holds(Run run) {
    return Objects.equals(truth(of(run)), true);
  }

  static @Nullable Boolean truth(@Nullable Object value) {
    if (value == null || value instanceof Boolean) {
      return (Boolean) value;
    }
    throw CypherException.type("a condition is a boolean", value);
  }

  static @Nullable Object[] all(List<Evaluator> evaluators, Run run) {
    @Nullable Object[] values = new Object[evaluators.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = evaluators.get(i).of(run);
    }
    return values;
  }
}
