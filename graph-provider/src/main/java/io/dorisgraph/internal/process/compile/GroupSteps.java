package io.dorisgraph.internal.process.compile;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import io.dorisgraph.internal.process.pipeline.Assumptions;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.pipeline.Reductions;
import io.dorisgraph.internal.process.pipeline.Rejoin;
import io.dorisgraph.internal.process.shape.Container;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.Scalar;
import io.dorisgraph.internal.process.shape.Shape;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Literal;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.IdentityTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.Barrier;
import org.apache.tinkerpop.gremlin.process.traversal.step.Grouping;
import org.apache.tinkerpop.gremlin.process.traversal.step.LocalBarrier;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TailGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.FoldStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ProjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TraversalMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ReducingBarrierStep;
import org.apache.tinkerpop.gremlin.util.function.ArrayListSupplier;

/** {@code count}, {@code fold}, {@code groupCount} and {@code group}. */
final class GroupSteps {

  private GroupSteps() {}

  static void count(Pipeline pipeline) {
    Reductions.begin(pipeline);
    Column count = pipeline.columns().next("count", SqlType.INTEGER);
    Reductions.aggregate(pipeline, ImmutableMap.of(count, Exprs.total(pipeline.bulk())));
    pipeline.moveTo(Scalar.ofLong(Exprs.coalesce(count, Literal.of(0))));
  }

  static void fold(Pipeline pipeline, FoldStep<?, ?> step) {
    if (step.getSeedSupplier() != (Object) ArrayListSupplier.instance()) {
      throw new Unsupported("it has a seed and an operator of its own");
    }
    Reductions.begin(pipeline);
    Reductions.collect(pipeline, Container.LIST);
  }

  static void groupCount(Pipeline pipeline, TraversalParent step) {
    Reductions.begin(pipeline);
    countBy(
        pipeline,
        Children.keep(pipeline, Children.first(pipeline, Children.at(step.getLocalChildren(), 0))));
  }

  static void countBy(Pipeline pipeline, Shape key) {
    Reductions.countBy(pipeline, key, Equality.standIn(pipeline, key));
  }

  static void group(Pipeline pipeline, Grouping<?, ?, ?> step) {
    Reductions.begin(pipeline);
    group(pipeline, key(pipeline, step), step);
  }

  static Shape key(Pipeline pipeline, Grouping<?, ?, ?> step) {
    return Children.keep(
        pipeline,
        Children.first(
            pipeline, requireNonNullElse(step.getKeyTraversal(), new IdentityTraversal<>())));
  }

  static void group(Pipeline pipeline, Shape key, Grouping<?, ?, ?> step) {
    Reductions.group(
        pipeline,
        key,
        Equality.standIn(pipeline, key),
        group -> value(group, step.getValueTraversal()));
  }

  /**
   * TinkerPop takes each traverser as far as the first barrier on its own, and the rest of the way
   * with its group. Where that rest gives nothing it leaves the barrier's own state in the map.
   */
  private static Shape value(Pipeline group, Traversal<?, ?> traversal) {
    List<Step<?, ?>> steps = Steps.of(traversal);
    int barrier =
        Iterables.indexOf(
            steps, step -> step instanceof Barrier && !(step instanceof LocalBarrier));
    if (barrier < 0) {
      return lastValue(group, traversal);
    } else if (steps.get(barrier) instanceof TailGlobalStep) {
      throw new Unsupported("its second by() starts its reduction with tail()");
    }
    group.inPortions(() -> Steps.compile(group, steps.subList(0, barrier)));
    if (steps.get(barrier) instanceof ReducingBarrierStep) {
      Steps.compile(group, steps.get(barrier));
      List<Step<?, ?>> rest = steps.subList(barrier + 1, steps.size());
      Pipeline child = group.child(Children.needs(rest), Literal.TRUE);
      Steps.compile(child, rest);
      return assumed(group, Rejoin.first(child));
    }
    Steps.compile(group, steps.subList(barrier, steps.size()));
    return assumed(group, Rejoin.first(group));
  }

  /** Without a barrier, the last traverser that has a value gives it, unless that is null. */
  private static Shape lastValue(Pipeline group, Traversal<?, ?> traversal) {
    if (Steps.of(traversal).stream()
        .anyMatch(
            step ->
                Steps.anyWithin(step, Steps::isBarrier)
                    && !(step instanceof ProjectStep || step instanceof TraversalMapStep))) {
      throw new Unsupported("its second by() has a barrier only within another step");
    }
    Shape value = Children.keep(group, Children.first(group, traversal));
    group.moveTo(value instanceof Scalar scalar ? Assumptions.notNull(group, scalar) : value);
    group.setOrder(group.order().reversed());
    return Children.keep(group, Rejoin.first(group));
  }

  private static Shape assumed(Pipeline group, Part value) {
    Assumptions.assume(group, value.present());
    return value.shape();
  }
}
