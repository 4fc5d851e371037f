package io.dorisgraph.internal.process;

import io.dorisgraph.internal.control.Interrupts;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.PBiPredicate;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Text;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;

/** {@code regex()}, which ends when its request is cancelled. One match can take years. */
final class InterruptibleRegex extends Text.RegexPredicate {
  private static final long serialVersionUID = 1L;

  /** Java's matcher never looks for an interrupt, but it reads its text all the time. */
  private record WatchedText(String text) implements CharSequence {
    @Override
    public char charAt(int index) {
      Interrupts.check();
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return new WatchedText(text.substring(start, end));
    }

    @Override
    public String toString() {
      return text;
    }
  }

  private final Pattern pattern;

  private InterruptibleRegex(Text.RegexPredicate regex) {
    super(regex.getPattern(), regex.isNegate());
    this.pattern = Pattern.compile(regex.getPattern());
  }

  static void useIn(Step<?, ?> step) {
    if (step instanceof HasStep<?> has) {
      StepPredicates.replaceInHas(has, key -> true, InterruptibleRegex::watched);
    } else {
      StepPredicates.replace(step, InterruptibleRegex::watched);
    }
  }

  @Override
  public boolean test(String value, String expression) {
    return isNegate() != pattern.matcher(new WatchedText(value)).find();
  }

  @Override
  public PBiPredicate<String, String> negate() {
    return new InterruptibleRegex((Text.RegexPredicate) super.negate());
  }

  private static P<?> watched(P<?> term) {
    Object test = term.getBiPredicate();
    return test instanceof Text.RegexPredicate regex && !(test instanceof InterruptibleRegex)
        ? new TextP(new InterruptibleRegex(regex), regex.getPattern())
        : term;
  }
}
