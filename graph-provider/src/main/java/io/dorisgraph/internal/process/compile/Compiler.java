package io.dorisgraph.internal.process.compile;

import io.dorisgraph.internal.process.pipeline.Compilation;
import io.dorisgraph.internal.process.pipeline.Context;
import io.dorisgraph.internal.process.pipeline.Delivery;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.pipeline.Segment;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Query;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;

/** Compiles a run of steps that begins with a source, such as {@code V()}, or with a hop. */
public final class Compiler {

  /** Why a step could not be compiled. */
  public static final class Declined extends Exception {
    private static final long serialVersionUID = 1L;

    private final int index;
    private final String culprit;
    private final String reason;

    public Declined(int index, Step<?, ?> step, Unsupported cause) {
      super(cause.reason(), null, false, false);
      this.index = index;
      this.culprit = cause.culprit().orElse(Steps.name(step));
      this.reason =
          culprit.equals(Steps.name(step))
              ? cause.reason()
              : "of its " + culprit + ", " + cause.reason();
    }

    /** The step's position in the run. */
    public int index() {
      return index;
    }

    /** The name of that step, or of the one within it that is the cause. */
    public String culprit() {
      return culprit;
    }

    public String reason() {
      return reason;
    }
  }

  private Compiler() {}

  public static Segment compile(List<Step<?, ?>> steps, Context context) throws Declined {
    return compile(steps, context, Delivery::finish);
  }

  /** The query of a view, whose paths lead from the step with the label to the last. */
  public static Query pairs(List<Step<?, ?>> steps, Context context, String label) throws Declined {
    return compile(steps, context, (pipeline, origin) -> Delivery.pairs(pipeline, label));
  }

  private static <R> R compile(
      List<Step<?, ?>> steps, Context context, BiFunction<Pipeline, Expr, R> ending)
      throws Declined {
    Step<?, ?> first = steps.get(0);
    Pipeline pipeline =
        new Pipeline(
            new Compilation(
                context,
                steps.stream().anyMatch(step -> Steps.anyWithin(step, PathSteps::readsPath)),
                SackSteps.initial(TraversalHelper.getRootTraversal(first.getTraversal()))));
    int index = 0;
    try {
      Expr origin = context.inputs().isEmpty() ? Literal.of(0) : SourceSteps.given(pipeline);
      UsePathView.survey(pipeline, steps);
      while (index < steps.size()) {
        index += Steps.compileAt(pipeline, steps, index);
      }
      index = steps.size() - 1;
      return ending.apply(pipeline, origin);
    } catch (Unsupported e) {
      throw new Declined(index, steps.get(index), e);
    }
  }
}
