package io.dorisgraph.internal.process;

import io.dorisgraph.internal.process.compile.Steps;
import io.dorisgraph.internal.structure.Ids;
import java.util.Collection;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.TokenTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.BranchStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.LocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.OptionalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.ConnectiveStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.FilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.IsStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.NotStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TailGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TraversalFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CoalesceStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.IdStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.OrderGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.EmptyStep;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/**
 * Ids are strings, so a number or a UUID that an id is compared with becomes its string.
 *
 * <pre>
 * out().hasId(2)                 ->  out().hasId('2')
 * id().is(within(1, 2))          ->  id().is(within('1', '2'))
 * choose(id()).option(1, out())  ->  choose(id()).option('1', out())
 * </pre>
 */
final class IdOperands {
  private IdOperands() {}

  static void convert(Step<?, ?> step) {
    if (step instanceof HasStep<?> has) {
      StepPredicates.replaceInHas(has, T.id.getAccessor()::equals, IdOperands::withStrings);
    } else if ((step instanceof IsStep && receivesIds(step))
        || (step instanceof BranchStep<?, ?, ?> choice && givesIds(choice.getBranchTraversal()))) {
      StepPredicates.replace(step, IdOperands::withStrings);
    }
  }

  private static boolean givesIds(Traversal.@Nullable Admin<?, ?> child) {
    return child instanceof TokenTraversal<?, ?> token
        ? token.getToken() == T.id
        : child != null && !child.getSteps().isEmpty() && givesIds(child.getEndStep());
  }

  private static boolean givesIds(Step<?, ?> step) {
    return step instanceof IdStep || (passesOn(step) && receivesIds(step));
  }

  private static boolean receivesIds(Step<?, ?> step) {
    if (!(step.getPreviousStep() instanceof EmptyStep)) {
      return givesIds(step.getPreviousStep());
    }
    // The children of these steps start from what the step receives.
    Step<?, ?> parent = step.getTraversal().getParent().asStep();
    return (parent instanceof TraversalFilterStep
            || parent instanceof NotStep
            || parent instanceof ConnectiveStep
            || parent instanceof BranchStep
            || parent instanceof CoalesceStep
            || parent instanceof OptionalStep
            || parent instanceof LocalStep)
        && receivesIds(parent);
  }

  private static boolean passesOn(Step<?, ?> step) {
    return step instanceof FilterStep
        || step instanceof OrderGlobalStep
        || step instanceof TailGlobalStep
        || Steps.changesNothing(step);
  }

  private static P<?> withStrings(P<?> term) {
    Object operand = term.getValue();
    if (term.getBiPredicate() instanceof Compare comparison && isSpelledOtherwise(operand)) {
      return P.test(comparison, operand.toString());
    } else if (term.getBiPredicate() instanceof Contains membership
        && operand instanceof Collection<?> ids
        && ids.stream().anyMatch(IdOperands::isSpelledOtherwise)) {
      return P.test(
          membership, ids.stream().map(id -> isSpelledOtherwise(id) ? id.toString() : id).toList());
    }
    return term;
  }

  private static boolean isSpelledOtherwise(@Nullable Object id) {
    return Ids.isAllowed(id) && !(id instanceof String);
  }
}
