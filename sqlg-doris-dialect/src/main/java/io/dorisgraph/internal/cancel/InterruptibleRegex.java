package io.dorisgraph.internal.cancel;

import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.process.traversal.PBiPredicate;
import org.apache.tinkerpop.gremlin.process.traversal.Text;

/** {@code regex()}, which ends when its request is cancelled. One match can take years. */
public final class InterruptibleRegex extends Text.RegexPredicate {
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

  public InterruptibleRegex(String expression, boolean negate) {
    super(expression, negate);
    this.pattern = Pattern.compile(expression);
  }

  @Override
  public boolean test(String value, String expression) {
    return isNegate() != pattern.matcher(new WatchedText(value)).find();
  }

  /** Whether the whole value matches, and not only a part. */
  public boolean matches(String value) {
    return pattern.matcher(new WatchedText(value)).matches();
  }

  @Override
  public PBiPredicate<String, String> negate() {
    return new InterruptibleRegex(getPattern(), !isNegate());
  }
}
