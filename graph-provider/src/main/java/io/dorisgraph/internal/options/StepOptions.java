package io.dorisgraph.internal.options;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.jspecify.annotations.Nullable;

/** Refuses an option of a request that was put on a step, where TinkerPop would ignore it. */
public final class StepOptions {
  private StepOptions() {}

  public static void refuseIn(Bytecode traversal) {
    String modulated = "";
    for (Bytecode.Instruction step : traversal.getStepInstructions()) {
      Object[] arguments = step.getArguments();
      if (!step.getOperator().equals(GraphTraversal.Symbols.with)) {
        modulated = step.getOperator();
      } else if (!modulated.equals(GraphTraversal.Symbols.call) && arguments.length > 0) {
        // After call(), with() gives a parameter, and the service checks those.
        refuse(arguments[0] instanceof Bytecode.Binding<?> bound ? bound.value() : arguments[0]);
      }
      for (Object argument : arguments) {
        if (argument instanceof Bytecode child) {
          refuseIn(child);
        }
      }
    }
  }

  /** Refuses the name if it is that of an option, or nearly so. */
  public static void refuse(@Nullable Object name) {
    if (name instanceof String text) {
      Options.nearest(text)
          .ifPresent(
              option -> {
                throw new DorisGraphException(
                    ErrorCode.INVALID_ARGUMENT,
                    "'%s' is an option of the whole traversal, and not of a step; put it before the first step, as in g.with('%s', …).V()"
                        .formatted(option, option));
              });
    }
  }
}
