package io.dorisgraph.internal.gremlin.strategy;

import io.dorisgraph.internal.cancel.InterruptibleRegex;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Text;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;

/** Gives each {@code regex()} a matcher that ends when its request is cancelled. */
public final class RegexPredicates {
  private RegexPredicates() {}

  public static void makeInterruptible(Step<?, ?> step) {
    if (step instanceof HasStep<?> has) {
      StepPredicates.replaceInHas(has, key -> true, RegexPredicates::interruptible);
    } else {
      StepPredicates.replace(step, RegexPredicates::interruptible);
    }
  }

  private static P<?> interruptible(P<?> term) {
    Object test = term.getBiPredicate();
    return test instanceof Text.RegexPredicate regex && !(test instanceof InterruptibleRegex)
        ? new TextP(
            new InterruptibleRegex(regex.getPattern(), regex.isNegate()), regex.getPattern())
        : term;
  }
}
