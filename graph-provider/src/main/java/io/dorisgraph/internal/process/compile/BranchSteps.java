package io.dorisgraph.internal.process.compile;

import com.google.common.collect.Lists;
import io.dorisgraph.internal.process.pipeline.Branches;
import io.dorisgraph.internal.process.pipeline.Choices;
import io.dorisgraph.internal.process.pipeline.Doubts;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.pipeline.RowOrder;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Literal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.IdentityTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.LocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.OptionalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.UnionStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TraversalMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ReducingBarrierStep;

/** The steps that pass on what their children give. */
final class BranchSteps {

  private BranchSteps() {}

  static void map(Pipeline pipeline, TraversalMapStep<?, ?> step) {
    pipeline.moveTo(
        Children.keep(pipeline, Children.first(pipeline, step.getLocalChildren().get(0))));
  }

  /** Also {@code flatMap}, which is a {@code coalesce} of one. */
  static void coalesce(Pipeline pipeline, TraversalParent step) {
    if (step.getLocalChildren().isEmpty()) {
      throw new Unsupported("it has no child traversal");
    }
    Choices.choose(
        pipeline,
        Choices.Mode.MOVE,
        () ->
            Lists.transform(
                step.getLocalChildren(), child -> Children.option(Literal.TRUE, child)));
  }

  static void local(Pipeline pipeline, LocalStep<?, ?> step) {
    if (SideEffectSteps.aggregateLazily(pipeline, step)) {
      return;
    }
    Choices.choose(
        pipeline,
        Choices.Mode.FOLLOW,
        () -> List.of(Children.option(Literal.TRUE, step.getLocalChildren().get(0))));
  }

  static void optional(Pipeline pipeline, OptionalStep<?> step) {
    Traversal<?, ?> child = step.getLocalChildren().get(0);
    if (Steps.of(child).stream().anyMatch(ReducingBarrierStep.class::isInstance)) {
      throw new Unsupported("its child reduces, and TinkerPop runs it once more without any input");
    } else if (Steps.hasBarrier(child) && !pipeline.hasSingleTraversers()) {
      throw new Unsupported(
          "its child has a barrier, and TinkerPop runs it once for equal traversers");
    }
    Choices.choose(
        pipeline,
        Choices.Mode.FOLLOW,
        () ->
            List.of(
                Children.option(Literal.TRUE, child),
                Children.option(Literal.TRUE, new IdentityTraversal<>())));
  }

  static void union(Pipeline pipeline, UnionStep<?, ?> step) {
    List<? extends Traversal.Admin<?, ?>> children = step.getGlobalChildren();
    if (children.isEmpty()) {
      throw new Unsupported("it has no child traversal");
    }
    pipeline.detach();
    fanOut(pipeline, children, Collections.nCopies(children.size(), Literal.TRUE));
    // The traverser that starts a union() at the start of a traversal is no result of that one.
    Part result = pipeline.trail().here().part();
    if (step.isStart()) {
      pipeline.filter(result.present());
      pipeline.setTrail(pipeline.trail().narrowedTo(result.shape()));
    } else if (!result.isCertain()) {
      throw new Unsupported("it passes on the traverser that starts the traversal");
    }
  }

  /** Sends each traverser through every child whose condition holds. */
  static void fanOut(
      Pipeline pipeline, List<? extends Traversal.Admin<?, ?>> children, List<Expr> conditions) {
    if (children.stream().anyMatch(Steps::hasBarrier)) {
      Doubts.drain(pipeline);
    }
    boolean branchByBranch = children.stream().anyMatch(Steps::takesAllAtOnce);
    List<Pipeline> branches = new ArrayList<>();
    for (int i = 0; i < children.size(); i++) {
      Pipeline branch = Branches.open(pipeline, conditions.get(i));
      branch.setOrder(branchByBranch ? pipeline.order() : RowOrder.NONE);
      Children.compile(branch, children.get(i));
      branches.add(branch);
    }
    Branches.unite(
        pipeline,
        branches,
        branchByBranch
            ? RowOrder.NONE
            : pipeline.order().then(RowOrder.looselyBy(pipeline.trail().here().shape().key())));
  }
}
