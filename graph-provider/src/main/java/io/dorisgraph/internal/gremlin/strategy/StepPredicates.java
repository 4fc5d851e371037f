package io.dorisgraph.internal.gremlin.strategy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.tinkerpop.gremlin.process.traversal.NotP;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.PredicateTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.BranchStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.AllStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.AnyStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.IsStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.NoneStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.WherePredicateStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.process.traversal.util.AndP;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;
import org.apache.tinkerpop.gremlin.process.traversal.util.OrP;
import org.jspecify.annotations.Nullable;

/** Replaces the predicates of a step. Those that the caller has made stay as they are. */
final class StepPredicates {
  private StepPredicates() {}

  /** Maps each term of the step's has() predicates whose key passes the test. */
  static void replaceInHas(
      HasStep<?> step, Predicate<@Nullable String> keys, UnaryOperator<P<?>> mapping) {
    List<HasContainer> before = List.copyOf(step.getHasContainers());
    List<HasContainer> after = new ArrayList<>();
    for (HasContainer has : before) {
      P<?> given = has.getPredicate();
      P<?> mapped = given == null || !keys.test(has.getKey()) ? given : map(given, mapping);
      after.add(isSame(mapped, given) ? has : new HasContainer(has.getKey(), mapped));
    }
    if (!after.equals(before)) {
      before.forEach(step::removeHasContainer);
      after.forEach(step::addHasContainer);
    }
  }

  /** Maps each term of the predicates of any other step, and of those of its options. */
  static void replace(Step<?, ?> step, UnaryOperator<P<?>> mapping) {
    if (step instanceof IsStep
        || step instanceof WherePredicateStep
        || step instanceof AllStep
        || step instanceof AnyStep
        || step instanceof NoneStep) {
      replaceField(step, mapping);
    } else if (step instanceof BranchStep<?, ?, ?> branching) {
      for (var option : branching.getTraversalOptions()) {
        if (option.getValue0() instanceof PredicateTraversal<?> test) {
          replaceField(test, mapping);
        }
      }
    }
  }

  /** TinkerPop has no setter for it. */
  private static void replaceField(Object owner, UnaryOperator<P<?>> mapping) {
    try {
      if (FieldUtils.readField(owner, "predicate", true) instanceof P<?> given) {
        FieldUtils.writeField(owner, "predicate", map(given, mapping), true);
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError("this release of TinkerPop hides a step's predicate", e);
    }
  }

  /** Gives the predicate itself if no term changes. */
  @SuppressWarnings("unchecked")
  private static P<?> map(P<?> predicate, UnaryOperator<P<?>> mapping) {
    if (predicate instanceof NotP) {
      P<?> mapped = map(predicate.negate(), mapping);
      return isSame(mapped, predicate.negate()) ? predicate : mapped.negate();
    } else if (!(predicate instanceof ConnectiveP<?> connective)) {
      return mapping.apply(predicate);
    } else {
      List<P<Object>> terms = new ArrayList<>();
      boolean changed = false;
      for (P<?> term : connective.getPredicates()) {
        P<?> mapped = map(term, mapping);
        changed |= !isSame(mapped, term);
        terms.add((P<Object>) mapped);
      }
      if (!changed) {
        return predicate;
      }
      return connective instanceof AndP ? new AndP<>(terms) : new OrP<>(terms);
    }
  }

  /** Comparing two within() predicates for equality would read all their members. */
  private static boolean isSame(@Nullable Object one, @Nullable Object other) {
    return one == other;
  }
}
