package io.dorisgraph.internal.gremlin.strategy;

import io.dorisgraph.internal.cancel.Interrupts;
import io.dorisgraph.internal.gremlin.step.StepKinds;
import io.dorisgraph.internal.gremlin.step.Steps;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Pop;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.TokenTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.BranchStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.LocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.OptionalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.ConnectiveStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.FilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.NotStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TailGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TraversalFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CoalesceStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.IdStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.OrderGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SelectOneStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TraversalFlatMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TraversalMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.EmptyStep;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/** Tells where a traversal's objects are the ids of elements. */
final class IdFlow {
  private IdFlow() {}

  static boolean gives(Traversal.@Nullable Admin<?, ?> child) {
    return child instanceof TokenTraversal<?, ?> token
        ? token.getToken() == T.id
        : child != null && !child.getSteps().isEmpty() && gives(child.getEndStep());
  }

  static boolean receives(Step<?, ?> step) {
    Step<?, ?> first = step;
    while (passesOn(first.getPreviousStep())) {
      first = first.getPreviousStep();
    }
    if (!(first.getPreviousStep() instanceof EmptyStep)) {
      return gives(first.getPreviousStep());
    }
    Traversal.Admin<?, ?> child = first.getTraversal();
    Step<?, ?> parent = child.getParent().asStep();
    if (parent instanceof BranchStep<?, ?, ?> choice
        && choice.getTraversalOptions().stream().anyMatch(option -> option.getValue0() == child)) {
      return gives(choice.getBranchTraversal());
    }
    return (parent instanceof TraversalFilterStep
            || parent instanceof NotStep
            || parent instanceof ConnectiveStep
            || parent instanceof OptionalStep
            || givesItsChildren(parent))
        && receives(parent);
  }

  /** Whether the label, as the step sees it, stands for an id. */
  static boolean isLabelled(String label, Step<?, ?> step) {
    for (Step<?, ?> at = step;
        !(at instanceof EmptyStep);
        at = at.getTraversal().getParent().asStep()) {
      for (Step<?, ?> earlier = at.getPreviousStep();
          !(earlier instanceof EmptyStep);
          earlier = earlier.getPreviousStep()) {
        if (earlier.getLabels().contains(label)) {
          return gives(earlier);
        }
      }
    }
    return false;
  }

  private static boolean gives(Step<?, ?> step) {
    Interrupts.check();
    if (step instanceof SelectOneStep<?, ?> select) {
      return select.getLocalChildren().isEmpty()
          ? select.getPop() == Pop.last && isLabelled(select.getScopeKeys().iterator().next(), step)
          : gives(select.getLocalChildren().get(0));
    } else if (givesItsChildren(step)) {
      List<? extends Traversal.Admin<?, ?>> children =
          step instanceof BranchStep<?, ?, ?> choice
              ? choice.getGlobalChildren()
              : Steps.children(step);
      return !children.isEmpty() && children.stream().allMatch(IdFlow::gives);
    }
    return step instanceof IdStep || (passesOn(step) && receives(step));
  }

  /** Whether its children start from what it receives, and their results are its own. */
  private static boolean givesItsChildren(Step<?, ?> step) {
    return step instanceof TraversalMapStep
        || step instanceof TraversalFlatMapStep
        || step instanceof LocalStep
        || step instanceof CoalesceStep
        || step instanceof BranchStep;
  }

  private static boolean passesOn(Step<?, ?> step) {
    return step instanceof FilterStep
        || step instanceof OrderGlobalStep
        || step instanceof TailGlobalStep
        || StepKinds.changesNothing(step);
  }
}
