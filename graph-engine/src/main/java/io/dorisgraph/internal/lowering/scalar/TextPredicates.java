package io.dorisgraph.internal.lowering.scalar;

import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import io.dorisgraph.internal.value.Texts;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.process.traversal.Text;
import org.jspecify.annotations.Nullable;

/** A {@code TextP} as a condition on a string. */
final class TextPredicates {
  private static final String LINE_ENDS = "\\n\\r\\x85\\x{2028}\\x{2029}";
  private static final String REPEAT = "(?:[*+?]|\\{\\d\\d?(?:,\\d?\\d?)?})?";

  /**
   * One piece of a regular expression that means the same to Java and to RE2, or can be made to.
   */
  private static final Pattern PORTABLE_PIECE =
      Pattern.compile(
          "(?:(?<dot>\\.)|[\\p{L}\\d _,:;@#%&=/'\"<>!~-]|\\\\[dw.*+?()\\[\\]{}|^$\\\\/-]|\\[(?:\\w-\\w|[\\w .])+])"
              + REPEAT
              + "|\\((?!\\?)|\\)[*+?]?|\\||\\^|(?<end>\\$\\z)");

  private TextPredicates() {}

  static Expr test(Expr text, Object test, @Nullable Object operand) {
    if (test instanceof Text.RegexPredicate regex) {
      Expr matches = find(Operator.MATCHES, text, portable(regex.getPattern()));
      return regex.isNegate() ? Exprs.not(matches) : matches;
    }
    if (!(operand instanceof String part) || !Texts.isWellFormed(part)) {
      throw new Unsupported("its text predicate has no valid text to look for");
    }
    Text kind = (Text) test;
    return switch (kind) {
      case startingWith -> find(Operator.STARTS_WITH, text, part);
      case endingWith -> find(Operator.ENDS_WITH, text, part);
      case containing -> find(Operator.CONTAINS, text, part);
      case notStartingWith, notEndingWith, notContaining ->
          Exprs.not(test(text, kind.negate(), part));
    };
  }

  /**
   * Every text has an empty part. Doris's tests do not show that its functions find one in an empty
   * text, so a comparison that every text passes stands in for them.
   */
  private static Expr find(Operator operator, Expr text, String part) {
    return Exprs.test(
        part.isEmpty() ? Operator.GREATER_OR_EQUAL : operator, text, Literal.of(part));
  }

  /** The expression in RE2's syntax. Java's dot and dollar know more line ends than RE2's. */
  private static String portable(String regex) {
    StringBuilder translated = new StringBuilder();
    Matcher piece = PORTABLE_PIECE.matcher(regex);
    for (int start = 0; start < regex.length(); start = piece.end()) {
      if (!piece.region(start, regex.length()).lookingAt()) {
        throw new Unsupported("its regular expression may mean something else to the engine");
      } else if (piece.group("dot") != null) {
        translated.append("[^" + LINE_ENDS + "]").append(piece.group().substring(1));
      } else {
        translated.append(
            piece.group("end") == null ? piece.group() : "(?:\\r\\n|[" + LINE_ENDS + "])?\\z");
      }
    }
    return translated.toString();
  }
}
