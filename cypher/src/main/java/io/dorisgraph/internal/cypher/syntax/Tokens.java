package io.dorisgraph.internal.cypher.syntax;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.Position;
import io.dorisgraph.internal.value.Texts;
import io.dorisgraph.shaded.antlr.ParserRuleContext;
import io.dorisgraph.shaded.antlr.Token;
import io.dorisgraph.shaded.antlr.misc.Interval;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.NamespaceContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.NumberLiteralContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.StringLiteralContext;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads names, numbers and strings. */
final class Tokens {
  private static final Pattern ESCAPE = Pattern.compile("\\\\(u[0-9a-fA-F]{4}|.)", Pattern.DOTALL);
  private static final Pattern INTEGER = Pattern.compile("(-?)(0x|0o|0(?=.))?([0-9a-fA-F_]+)");

  private Tokens() {}

  static Position at(ParserRuleContext rule) {
    return at(rule.getStart());
  }

  static Position at(Token token) {
    return new Position(token.getLine(), token.getCharPositionInLine() + 1);
  }

  /** As it was typed, with its spaces. */
  static String text(ParserRuleContext rule) {
    return rule.getStart()
        .getInputStream()
        .getText(Interval.of(rule.getStart().getStartIndex(), rule.getStop().getStopIndex()));
  }

  static String name(ParserRuleContext rule) {
    String text = rule.getText();
    return text.startsWith("`") ? text.substring(1, text.length() - 1).replace("``", "`") : text;
  }

  static String name(NamespaceContext namespace, ParserRuleContext last) {
    return Stream.concat(namespace.symbolicNameString().stream(), Stream.of(last))
        .map(Tokens::name)
        .collect(Collectors.joining("."));
  }

  static Expr.Variable variable(ParserRuleContext rule) {
    return new Expr.Variable(name(rule), at(rule));
  }

  static Expr.@Nullable Variable optionalVariable(@Nullable ParserRuleContext rule) {
    return rule == null ? null : variable(rule);
  }

  static Object number(NumberLiteralContext rule) {
    String text = rule.getText();
    if (rule.DECIMAL_DOUBLE() == null) {
      return integer(text, at(rule));
    }
    Double number = text.matches("[-+0-9._eE]+") ? Doubles.tryParse(text.replace("_", "")) : null;
    if (number == null || number.isInfinite()) {
      throw CypherException.syntax(
          at(rule), Texts.quote(text) + " is no number that a float can hold");
    }
    return number;
  }

  static long integer(String text, Position at) {
    Matcher parts = INTEGER.matcher(text);
    Long number =
        parts.matches()
            ? Longs.tryParse(
                parts.group(1) + parts.group(3).replace("_", ""),
                parts.group(2) == null ? 10 : parts.group(2).equals("0x") ? 16 : 8)
            : null;
    if (number == null) {
      throw CypherException.syntax(at, Texts.quote(text) + " is no integer of 64 bits");
    }
    return number;
  }

  /**
   * A backslash before any other character stays, so that a regular expression needs no second one.
   */
  static String string(StringLiteralContext rule) {
    String text = rule.getText();
    return ESCAPE
        .matcher(text.substring(1, text.length() - 1))
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(
                    switch (escape.group(1)) {
                      case "t" -> "\t";
                      case "b" -> "\b";
                      case "n" -> "\n";
                      case "r" -> "\r";
                      case "f" -> "\f";
                      case "'", "\"", "\\" -> escape.group(1);
                      case "u" ->
                          throw CypherException.syntax(
                              at(rule), "\\u needs four hexadecimal digits");
                      default ->
                          escape.group().length() == 6
                              ? Character.toString(
                                  Integer.parseInt(escape.group().substring(2), 16))
                              : escape.group();
                    }));
  }
}
