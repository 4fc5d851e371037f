package io.dorisgraph.internal.process.compile;

import io.dorisgraph.internal.process.pipeline.Choices;
import io.dorisgraph.internal.process.pipeline.Needs;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.pipeline.Rejoin;
import io.dorisgraph.internal.process.shape.ConstantShape;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.Shape;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Literal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.AbstractLambdaTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.ColumnTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.ConstantTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.IdentityTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.LoopTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.PredicateTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.TokenTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.TrueTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.ValueTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.Scoping;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.FilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.WhereTraversalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SackStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SackValueStep;

/** Child traversals that are run for one traverser at a time, as those of {@code by()} are. */
final class Children {

  private Children() {}

  /** The modulator at a position of a ring, which starts again when it runs out. */
  static Traversal<?, ?> at(List<? extends Traversal<?, ?>> ring, int position) {
    return ring.isEmpty() ? new IdentityTraversal<>() : ring.get(position % ring.size());
  }

  /** The condition that the child has a result. */
  static Expr exists(Pipeline parent, Traversal<?, ?> child) {
    return Rejoin.exists(run(parent, child));
  }

  /** Keeps the traversers for which the child has a result, or those for which it has none. */
  static void require(Pipeline parent, Traversal<?, ?> child, boolean wanted) {
    List<Step<?, ?>> steps = Steps.of(child);
    // Filters can work on the parent itself, where a child of theirs is one join and not two.
    if (wanted
        && !(child instanceof AbstractLambdaTraversal)
        && steps.stream()
            .allMatch(
                step ->
                    step.getLabels().isEmpty()
                        && (Steps.changesNothing(step)
                            || (step instanceof FilterStep && !Steps.isBarrier(step))))) {
      Steps.compile(parent, steps);
    } else {
      Rejoin.require(parent, run(parent, child), wanted);
    }
  }

  /** The child's first result for the current traverser. */
  static Part first(Pipeline parent, Traversal<?, ?> child) {
    return Rejoin.first(run(parent, child));
  }

  /** The child's first result for a new traverser at the object. */
  static Part firstOn(Pipeline parent, Part object, Traversal<?, ?> child) {
    if (child instanceof IdentityTraversal) {
      return object;
    }
    Pipeline pipeline = parent.childOn(object, needs(Steps.of(child)));
    compile(pipeline, child);
    return Rejoin.first(pipeline);
  }

  /** The first result of some steps of our own, for a new traverser at the object. */
  static Part firstOn(Pipeline parent, Shape object, Consumer<Pipeline> steps) {
    Pipeline pipeline = parent.childOn(Part.of(object), Needs.NOTHING);
    steps.accept(pipeline);
    return Rejoin.first(pipeline);
  }

  /** Drops the traversers that lack the part. */
  static Shape keep(Pipeline pipeline, Part part) {
    pipeline.filter(part.present());
    return part.shape();
  }

  static Choices.Option option(Expr condition, Traversal<?, ?> child) {
    return new Choices.Option(
        condition, needs(Steps.of(child)), pipeline -> compile(pipeline, child));
  }

  static Needs needs(List<Step<?, ?>> steps) {
    List<Step<?, ?>> all = steps.stream().flatMap(Steps::within).toList();
    Set<String> labels = new HashSet<>();
    for (Step<?, ?> step : all) {
      labels.addAll(step.getLabels());
      if (step instanceof Scoping scoping) {
        labels.addAll(scoping.getScopeKeys());
      }
      if (step instanceof WhereTraversalStep.WhereEndStep) {
        labels.add(WhereSteps.expected(step));
      }
    }
    return new Needs(
        labels,
        all.stream().anyMatch(PathSteps::readsPath),
        all.stream().anyMatch(step -> step instanceof SackStep || step instanceof SackValueStep));
  }

  private static Pipeline run(Pipeline parent, Traversal<?, ?> child) {
    Pipeline pipeline = parent.child(needs(Steps.of(child)), Literal.TRUE);
    compile(pipeline, child);
    return pipeline;
  }

  /** TinkerPop has classes of its own for the simplest children, which have no steps. */
  static void compile(Pipeline pipeline, Traversal<?, ?> child) {
    if (!(child instanceof AbstractLambdaTraversal<?, ?> lambda)) {
      Steps.compile(pipeline, Steps.of(child));
    } else if (lambda.getBypassTraversal() != null) {
      if (!(child instanceof ValueTraversal)) {
        throw new Unsupported("a strategy has replaced its by()");
      }
      pipeline.moveTo(keep(pipeline, first(pipeline, lambda.getBypassTraversal())));
    } else if (child instanceof ConstantTraversal<?, ?> constant) {
      pipeline.moveTo(ConstantShape.of(constant.next()));
    } else if (child instanceof LoopTraversal<?> times) {
      pipeline.filter(Literal.of(RepeatSteps.count(pipeline, null) >= times.getMaxLoops()));
    } else if (!(child instanceof IdentityTraversal || child instanceof TrueTraversal)) {
      Choices.forEachShape(pipeline, () -> Needs.NOTHING, each -> lookInto(each, lambda));
    }
  }

  private static void lookInto(Pipeline pipeline, AbstractLambdaTraversal<?, ?> child) {
    if (child instanceof TokenTraversal<?, ?> token) {
      PropertySteps.token(pipeline, token.getToken());
    } else if (child instanceof ValueTraversal<?, ?> value && value.getPropertyKey() != null) {
      PropertySteps.value(pipeline, value.getPropertyKey());
    } else if (child instanceof ColumnTraversal column) {
      CollectionSteps.column(
          pipeline, column.getColumn() == org.apache.tinkerpop.gremlin.structure.Column.keys);
    } else if (child instanceof PredicateTraversal<?> test
        && test.getPredicate() instanceof P<?> predicate) {
      FilterSteps.is(pipeline, predicate);
    } else {
      throw new Unsupported("its child traversal has no SQL form");
    }
  }
}
