package io.dorisgraph.internal.cypher.syntax;

import com.google.common.primitives.Ints;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.Position;
import io.dorisgraph.internal.plan.Direction;
import io.dorisgraph.shaded.antlr.ParserRuleContext;
import io.dorisgraph.shaded.antlr.Token;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.AllPathContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.DynamicAnyAllExpressionContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.ExpressionContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.LabelExpression2Context;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.LabelExpression2IsContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.LabelExpression3Context;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.LabelExpression3IsContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.LabelExpressionContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.LabelNameContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.LabelNameIsContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.NodePatternContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.PathLengthContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.PatternContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.PatternListContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.PropertiesContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.QuantifierContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.RelationshipPatternContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.SelectorContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.ShortestPathPatternContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.VariableContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes patterns and tests of labels of the parse tree. */
final class PatternReader {
  private PatternReader() {}

  static List<PatternPart> parts(PatternListContext rule) {
    return rule.pattern().stream().map(PatternReader::part).toList();
  }

  static PatternPart part(PatternContext rule) {
    Expr.Variable path = Tokens.optionalVariable(rule.variable());
    ShortestPathPatternContext shortest = rule.anonymousPattern().shortestPathPattern();
    return shortest == null
        ? chain(path, selector(rule.selector()), rule.anonymousPattern().patternElement())
        : shortest(path, shortest);
  }

  static PatternPart shortest(Expr.@Nullable Variable path, ShortestPathPatternContext rule) {
    return chain(
        path,
        rule.SHORTEST_PATH() == null
            ? PatternPart.Selector.ALL_SHORTEST
            : PatternPart.Selector.SHORTEST,
        rule.patternElement());
  }

  /** Takes a rule whose children are nodes and relationships in turn. */
  static PatternPart chain(
      Expr.@Nullable Variable path, PatternPart.Selector selector, ParserRuleContext rule) {
    List<PatternPart.Element> nodes = new ArrayList<>();
    List<PatternPart.Link> links = new ArrayList<>();
    for (ParserRuleContext child : rule.getRuleContexts(ParserRuleContext.class)) {
      if (child instanceof NodePatternContext node && nodes.size() == links.size()) {
        nodes.add(
            element(
                node.variable(),
                node.labelExpression(),
                node.properties(),
                node.expression(),
                Tokens.at(node)));
      } else if (child instanceof RelationshipPatternContext link) {
        links.add(link(link));
      } else if (child instanceof QuantifierContext quantifier
          && links.get(links.size() - 1).length() == null) {
        PatternPart.Link single = links.remove(links.size() - 1);
        links.add(new PatternPart.Link(single.element(), single.direction(), length(quantifier)));
      } else {
        throw CypherException.unsupported(
            Tokens.at(child),
            "paths in brackets or side by side; give a relationship a length, as in -[*1..3]->");
      }
    }
    return new PatternPart(path, selector, nodes, links, Tokens.at(rule));
  }

  static LabelTest labels(LabelExpressionContext rule) {
    return test(rule.getChild(ParserRuleContext.class, 0));
  }

  /** The grammar has each rule twice, for after a colon and for after IS. */
  private static LabelTest test(ParserRuleContext rule) {
    List<ParserRuleContext> children = rule.getRuleContexts(ParserRuleContext.class);
    if (rule instanceof LabelNameContext || rule instanceof LabelNameIsContext) {
      return new LabelTest.Name(Tokens.name(rule));
    } else if (rule instanceof DynamicAnyAllExpressionContext) {
      throw CypherException.unsupported(
          Tokens.at(rule), "computed labels in a pattern; test labels() or type(), or use SET");
    } else if (children.isEmpty()) {
      return new LabelTest.Wildcard();
    } else if (children.size() > 1) {
      return new LabelTest.Several(
          children.stream().map(PatternReader::test).toList(),
          rule instanceof LabelExpression3Context || rule instanceof LabelExpression3IsContext);
    }
    boolean isNegated =
        (rule instanceof LabelExpression2Context || rule instanceof LabelExpression2IsContext)
            && rule.getChildCount() % 2 == 0;
    return isNegated ? new LabelTest.Not(test(children.get(0))) : test(children.get(0));
  }

  private static PatternPart.Selector selector(@Nullable SelectorContext rule) {
    if (rule == null || rule instanceof AllPathContext) {
      return PatternPart.Selector.ALL;
    }
    throw CypherException.unsupported(
        Tokens.at(rule),
        "ANY and SHORTEST before a pattern; use shortestPath() or allShortestPaths()");
  }

  private static PatternPart.Element element(
      @Nullable VariableContext variable,
      @Nullable LabelExpressionContext labels,
      @Nullable PropertiesContext properties,
      @Nullable ExpressionContext where,
      Position at) {
    return new PatternPart.Element(
        Tokens.optionalVariable(variable),
        labels == null ? null : labels(labels),
        properties == null
            ? null
            : properties.map() == null
                ? AtomReader.parameter(properties.parameter())
                : AtomReader.map(properties.map()),
        where == null ? null : ExpressionReader.read(where),
        at);
  }

  private static PatternPart.Link link(RelationshipPatternContext rule) {
    boolean pointsLeft = rule.leftArrow() != null;
    PathLengthContext length = rule.pathLength();
    return new PatternPart.Link(
        element(
            rule.variable(),
            rule.labelExpression(),
            rule.properties(),
            rule.expression(),
            Tokens.at(rule)),
        pointsLeft == (rule.rightArrow() != null)
            ? Direction.BOTH
            : pointsLeft ? Direction.IN : Direction.OUT,
        length == null
            ? null
            : length.single == null
                ? length(length.from, 1, length.to)
                : length(length.single, 1, length.single));
  }

  private static PatternPart.Length length(QuantifierContext rule) {
    if (rule.LCURLY() != null && rule.COMMA() == null) {
      Token only = rule.UNSIGNED_DECIMAL_INTEGER(0).getSymbol();
      return length(only, 0, only);
    }
    return length(rule.from, rule.PLUS() == null ? 0 : 1, rule.to);
  }

  private static PatternPart.Length length(@Nullable Token from, int least, @Nullable Token to) {
    return new PatternPart.Length(
        from == null ? least : count(from), to == null ? PatternPart.Length.UNBOUNDED : count(to));
  }

  private static int count(Token number) {
    return Ints.saturatedCast(Tokens.integer(number.getText(), Tokens.at(number)));
  }
}
