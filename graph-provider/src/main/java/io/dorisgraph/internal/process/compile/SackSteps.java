package io.dorisgraph.internal.process.compile;

import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.shape.Scalar;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.sql.plan.Operator;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalSideEffects;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SackValueStep;
import org.apache.tinkerpop.gremlin.util.function.ConstantSupplier;
import org.jspecify.annotations.Nullable;

/** Sacks that hold a plain value, and that traversers never merge. */
final class SackSteps {

  private SackSteps() {}

  /** The sack that each new traverser gets, if SQL can carry it. */
  static @Nullable Scalar initial(Traversal.Admin<?, ?> root) {
    TraversalSideEffects effects = root.getSideEffects();
    return effects.getSackInitialValue() instanceof ConstantSupplier<?> constant
            && effects.getSackMerger() == null
            && effects.getSackSplitter() == null
        ? Scalar.of(constant.get()).orElse(null)
        : null;
  }

  static void read(Pipeline pipeline) {
    pipeline.moveTo(sack(pipeline));
  }

  static void update(Pipeline pipeline, SackValueStep<?, ?, ?> step) {
    Scalar sack = sack(pipeline);
    Scalar operand =
        Scalar.require(
            Children.keep(
                pipeline, Children.first(pipeline, Children.at(step.getLocalChildren(), 0))));
    if (!(step.getSackFunction()
        instanceof org.apache.tinkerpop.gremlin.process.traversal.Operator function)) {
      throw new Unsupported("it has a function of its own");
    }
    Arithmetic arithmetic = new Arithmetic(pipeline);
    Scalar result =
        switch (function) {
          case assign -> operand;
          case sum -> arithmetic.apply(Operator.ADD, sack, operand);
          case minus -> arithmetic.apply(Operator.SUBTRACT, sack, operand);
          case mult -> arithmetic.apply(Operator.MULTIPLY, sack, operand);
          case div -> arithmetic.apply(Operator.DIVIDE, sack, operand);
          case min -> arithmetic.apply(Operator.LEAST, sack, operand);
          case max -> arithmetic.apply(Operator.GREATEST, sack, operand);
          default -> throw new Unsupported("its operator has no SQL form");
        };
    pipeline.setTrail(pipeline.trail().withSack(result));
  }

  private static Scalar sack(Pipeline pipeline) {
    Scalar sack = pipeline.trail().sack();
    if (sack == null) {
      throw new Unsupported("the sack is no plain value, or has a merge or a split operator");
    } else if (!pipeline.context().isEverything()) {
      throw new Unsupported("a sack compiles only if the whole traversal does");
    }
    return sack;
  }
}
