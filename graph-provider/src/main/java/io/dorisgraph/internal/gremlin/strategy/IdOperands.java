package io.dorisgraph.internal.gremlin.strategy;

import com.google.common.collect.Iterators;
import io.dorisgraph.internal.gremlin.step.IdComparison;
import java.util.Iterator;
import java.util.Objects;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.PBiPredicate;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.IdentityTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.BranchStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.IsStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.WherePredicateStep;
import org.apache.tinkerpop.gremlin.structure.T;

/**
 * Ids are strings, so a number or a UUID that an id is compared with becomes its string.
 *
 * <pre>
 * out().hasId(2)                 ->  out().hasId('2')
 * id().is(within(1, 2))          ->  id().is(within('1', '2'))
 * choose(id()).option(1, out())  ->  choose(id()).option('1', out())
 * </pre>
 */
public final class IdOperands {
  private IdOperands() {}

  public static void convert(Step<?, ?> step) {
    if (step instanceof HasStep<?> has) {
      StepPredicates.replaceInHas(has, T.id.getAccessor()::equals, IdOperands::withStrings);
    } else if ((step instanceof IsStep && IdFlow.receives(step))
        || (step instanceof BranchStep<?, ?, ?> choice
            && IdFlow.gives(choice.getBranchTraversal()))) {
      StepPredicates.replace(step, IdOperands::withStrings);
    } else if (step instanceof WherePredicateStep<?> where) {
      convertWhere(where);
    }
  }

  private static P<?> withStrings(P<?> term) {
    if (!isComparison(term)) {
      return term;
    }
    Object operand = IdComparison.asIds(term.getBiPredicate(), term.getValue());
    return Objects.equals(operand, term.getValue()) ? term : P.test(term.getBiPredicate(), operand);
  }

  /** Its operands are labels, so their values can be converted only when it runs. */
  @SuppressWarnings("unchecked")
  private static void convertWhere(WherePredicateStep<?> where) {
    Iterator<? extends Traversal.Admin<?, ?>> modulators =
        Iterators.cycle(where.getLocalChildren());
    boolean subjectIsId = isId(where, where.getStartKey(), modulators);
    StepPredicates.replace(
        where,
        term -> {
          Optional<String> label = Optional.ofNullable(where.getSelectKey((P<Object>) term));
          return isId(where, label, modulators) != subjectIsId && isComparison(term)
              ? P.test(
                  new IdComparison((PBiPredicate<Object, Object>) term.getBiPredicate()),
                  term.getValue())
              : term;
        });
  }

  /** Takes the label of one side of a where(), or none for the current object. */
  private static boolean isId(
      Step<?, ?> where,
      Optional<String> label,
      Iterator<? extends Traversal.Admin<?, ?>> modulators) {
    Traversal.Admin<?, ?> by = Iterators.getNext(modulators, null);
    if (by != null && !(by instanceof IdentityTraversal)) {
      return IdFlow.gives(by);
    }
    return label
        .map(name -> IdFlow.isLabelled(name, where))
        .orElseGet(() -> IdFlow.receives(where));
  }

  private static boolean isComparison(P<?> term) {
    return term.getBiPredicate() instanceof Compare || term.getBiPredicate() instanceof Contains;
  }
}
