package io.dorisgraph.internal.cypher.syntax;

import com.google.common.base.Ascii;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.Position;
import io.dorisgraph.shaded.antlr.ParserRuleContext;
import io.dorisgraph.shaded.antlr.tree.TerminalNode;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.Expression10Context;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.Expression1Context;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.Expression2Context;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.Expression3Context;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.Expression6Context;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.Expression7Context;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.Expression8Context;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.Expression9Context;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.ExpressionContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.IndexPostfixContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.LabelPostfixContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.PostFixContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.PropertyPostfixContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.RangePostfixContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.WhenEqualsContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Makes expressions of the parse tree's operators. The grammar has a rule for each level of
 * precedence.
 */
final class ExpressionReader {
  static final String MAP_PROJECTION = "{…}";

  private ExpressionReader() {}

  static List<Expr> all(List<? extends ParserRuleContext> rules) {
    return rules.stream().map(ExpressionReader::read).toList();
  }

  static Expr read(ParserRuleContext outer) {
    ParserRuleContext rule = outer;
    while (rule.getChildCount() == 1 && !(rule instanceof Expression1Context)) {
      rule = rule.getChild(ParserRuleContext.class, 0);
    }
    Position at = Tokens.at(rule);
    List<ParserRuleContext> operands = rule.getRuleContexts(ParserRuleContext.class);
    if (rule instanceof Expression1Context atom) {
      return AtomReader.read(atom);
    } else if (rule instanceof Expression2Context chain) {
      Expr subject = read(chain.expression1());
      for (PostFixContext next : chain.postFix()) {
        subject = postfix(subject, next);
      }
      return subject;
    } else if (rule instanceof Expression3Context signed) {
      return Expr.Call.of("unary " + signed.getChild(0).getText(), at, read(operands.get(0)));
    } else if (rule instanceof Expression7Context test) {
      return test(read(test.expression6()), test.comparisonExpression6());
    } else if (rule instanceof Expression9Context negated) {
      Expr once = Expr.Call.of("not", at, read(operands.get(0)));
      return negated.NOT().size() % 2 == 1 ? once : Expr.Call.of("not", at, once);
    } else if (rule instanceof ExpressionContext || rule instanceof Expression10Context) {
      return new Expr.Call(sign(rule, 0), all(operands), false, at);
    }
    return infix(rule, all(operands));
  }

  /** Takes what follows the subject, in a comparison or after WHEN. */
  static Expr test(Expr subject, ParserRuleContext rule) {
    Position at = Tokens.at(rule);
    if (rule instanceof WhenEqualsContext equal) {
      return Expr.Call.of("=", at, subject, read(equal.expression()));
    }
    String words =
        rule.children.stream()
            .filter(TerminalNode.class::isInstance)
            .map(word -> Ascii.toLowerCase(word.getText()))
            .collect(Collectors.joining(" "));
    if (words.endsWith("null")) {
      return Expr.Call.of(words, at, subject);
    }
    ParserRuleContext operand = rule.getChild(ParserRuleContext.class, 0);
    if (!(operand instanceof Expression6Context || operand instanceof Expression7Context)) {
      throw CypherException.unsupported(at, "tests of a type or of a normal form");
    }
    return Expr.Call.of(words.replace("!=", "<>"), at, subject, read(operand));
  }

  /** Comparisons in a row must all hold. Other operators go from left to right. */
  private static Expr infix(ParserRuleContext rule, List<Expr> operands) {
    boolean compares = rule instanceof Expression8Context;
    for (int i = 1; compares && i < operands.size() - 1; i++) {
      // In a < b < c, two comparisons read b, which is computed once.
      Expr middle = operands.get(i);
      if (!isPlain(middle)) {
        Expr.Variable value = new Expr.Variable(" " + i, middle.at());
        List<Expr> others = new ArrayList<>(operands);
        others.set(i, value);
        return new Expr.Let(value, middle, infix(rule, others), Tokens.at(rule));
      }
    }
    List<Expr> steps = new ArrayList<>();
    for (int i = 1; i < operands.size(); i++) {
      Expr left = compares || i == 1 ? operands.get(i - 1) : steps.get(steps.size() - 1);
      steps.add(
          Expr.Call.of(
              sign(rule, i - 1),
              Tokens.at(((TerminalNode) rule.getChild(2 * i - 1)).getSymbol()),
              left,
              operands.get(i)));
    }
    return compares && steps.size() > 1
        ? new Expr.Call("and", steps, false, Tokens.at(rule))
        : steps.get(steps.size() - 1);
  }

  private static boolean isPlain(Expr operand) {
    return operand instanceof Expr.Property property
        ? isPlain(property.subject())
        : operand instanceof Expr.Variable
            || operand instanceof Expr.Literal
            || operand instanceof Expr.Parameter;
  }

  private static String sign(ParserRuleContext rule, int index) {
    return Ascii.toLowerCase(rule.getChild(2 * index + 1).getText()).replace("!=", "<>");
  }

  private static Expr postfix(Expr subject, PostFixContext rule) {
    Position at = Tokens.at(rule);
    if (rule instanceof PropertyPostfixContext key) {
      return new Expr.Property(
          subject, Tokens.name(key.property().propertyKeyName()), subject.at());
    } else if (rule instanceof IndexPostfixContext index) {
      return Expr.Call.of("[index]", at, subject, read(index.expression()));
    } else if (rule instanceof RangePostfixContext range) {
      return Expr.Call.of(
          "[from..to]",
          at,
          subject,
          range.fromExp == null ? new Expr.Literal(0L, at) : read(range.fromExp),
          range.toExp == null ? new Expr.Literal(Long.MAX_VALUE, at) : read(range.toExp));
    }
    return new Expr.HasLabels(
        subject, PatternReader.labels(((LabelPostfixContext) rule).labelExpression()), at);
  }
}
