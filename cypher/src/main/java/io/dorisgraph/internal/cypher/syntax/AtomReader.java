package io.dorisgraph.internal.cypher.syntax;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.Position;
import io.dorisgraph.internal.value.Texts;
import io.dorisgraph.shaded.antlr.ParserRuleContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.CaseExpressionContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.CountStarContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.Expression1Context;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.ExpressionContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.ExtendedCaseAlternativeContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.ExtendedCaseExpressionContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.FunctionInvocationContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.ListComprehensionContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.ListItemsPredicateContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.ListLiteralContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.LiteralContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.MapContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.MapProjectionContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.MapProjectionElementContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.MatchModeContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.NormalizeFunctionContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.NummericLiteralContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.OtherLiteralContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.ParameterContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.ParenthesizedExpressionContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.PatternComprehensionContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.PatternExpressionContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.PatternListContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.ReduceExpressionContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.RegularQueryContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.ShortestPathExpressionContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.StringsLiteralContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.TrimFunctionContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.VariableContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.WhereClauseContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes expressions of what stands between operators. */
final class AtomReader {
  /** No variable can have an empty name. */
  private static final String UNNAMED = "";

  /** Operators are calls too, but cannot be written as such. */
  private static final Pattern FUNCTION_NAME =
      Pattern.compile("(?!(?:and|or|xor|not|in|case)$)[\\p{L}\\d_.]+");

  private AtomReader() {}

  static Expr read(Expression1Context atom) {
    ParserRuleContext rule = atom.getChild(ParserRuleContext.class, 0);
    Position at = Tokens.at(rule);
    if (rule instanceof LiteralContext literal) {
      return literal(literal, at);
    } else if (rule instanceof VariableContext) {
      return Tokens.variable(rule);
    } else if (rule instanceof ParameterContext parameter) {
      return parameter(parameter);
    } else if (rule instanceof ParenthesizedExpressionContext inner) {
      return ExpressionReader.read(inner.expression());
    } else if (rule instanceof ListLiteralContext list) {
      return new Expr.Call("[…]", ExpressionReader.all(list.expression()), false, at);
    } else if (rule instanceof FunctionInvocationContext call) {
      String name =
          Ascii.toLowerCase(
              Tokens.name(
                  call.functionName().namespace(), call.functionName().symbolicNameString()));
      if (!FUNCTION_NAME.matcher(name).matches()
          && !(name.equals("not") && call.functionArgument().size() == 1)) {
        throw CypherException.syntax(at, "there is no function " + Texts.quote(name));
      }
      return new Expr.Call(
          name, ExpressionReader.all(call.functionArgument()), call.DISTINCT() != null, at);
    } else if (rule instanceof CountStarContext) {
      return Expr.Call.of("count", at, new Expr.Literal(true, at));
    } else if (rule instanceof CaseExpressionContext choice) {
      return generalCase(choice, at);
    } else if (rule instanceof ExtendedCaseExpressionContext choice) {
      return simpleCase(choice, at);
    } else if (rule instanceof MapProjectionContext projection) {
      return projection(projection, at);
    } else if (rule instanceof ListComprehensionContext list) {
      return iteration(
          Expr.Iteration.Form.LIST,
          list.variable(),
          list.expression(0),
          list.whereExp,
          list.barExp,
          at);
    } else if (rule instanceof ListItemsPredicateContext test) {
      return iteration(
          Expr.Iteration.Form.valueOf(Ascii.toUpperCase(test.getChild(0).getText())),
          test.variable(),
          test.inExp,
          test.whereExp,
          null,
          at);
    } else if (rule instanceof ReduceExpressionContext reduce) {
      List<Expr> parts = ExpressionReader.all(reduce.expression());
      return new Expr.Reduce(
          Tokens.variable(reduce.variable(0)),
          parts.get(0),
          Tokens.variable(reduce.variable(1)),
          parts.get(1),
          parts.get(2),
          at);
    } else if (rule instanceof TrimFunctionContext trim) {
      return new Expr.Call(
          trim.LEADING() != null ? "ltrim" : trim.TRAILING() != null ? "rtrim" : "btrim",
          ExpressionReader.all(Lists.reverse(trim.expression())),
          false,
          at);
    } else if (rule instanceof NormalizeFunctionContext normalize) {
      return Expr.Call.of(
          "normalize",
          at,
          ExpressionReader.read(normalize.expression()),
          new Expr.Literal(
              normalize.normalForm() == null
                  ? "NFC"
                  : Ascii.toUpperCase(normalize.normalForm().getText()),
              at));
    }
    return subquery(rule, at);
  }

  static Expr parameter(ParameterContext rule) {
    return new Expr.Parameter(Tokens.name(rule.parameterName()), Tokens.at(rule));
  }

  static Expr map(MapContext rule) {
    return new Expr.MapOf(
        rule.propertyKeyName().stream().map(Tokens::name).toList(),
        ExpressionReader.all(rule.expression()),
        Tokens.at(rule));
  }

  private static Expr literal(LiteralContext rule, Position at) {
    if (rule instanceof OtherLiteralContext other) {
      return map(other.map());
    } else if (rule instanceof NummericLiteralContext number) {
      return new Expr.Literal(Tokens.number(number.numberLiteral()), at);
    } else if (rule instanceof StringsLiteralContext string) {
      return new Expr.Literal(Tokens.string(string.stringLiteral()), at);
    }
    return new Expr.Literal(
        switch (Ascii.toLowerCase(rule.getText())) {
          case "true" -> true;
          case "false" -> false;
          case "null" -> null;
          case "nan" -> Double.NaN;
          default -> Double.POSITIVE_INFINITY;
        },
        at);
  }

  /** Its arguments are conditions and results in turn, and last the result for when none holds. */
  private static Expr generalCase(CaseExpressionContext rule, Position at) {
    List<Expr> parts = new ArrayList<>();
    rule.caseAlternative().forEach(each -> parts.addAll(ExpressionReader.all(each.expression())));
    parts.add(optional(rule.expression(), new Expr.Literal(null, at)));
    return new Expr.Call("case", parts, false, at);
  }

  private static Expr simpleCase(ExtendedCaseExpressionContext rule, Position at) {
    Expr.Variable subject = new Expr.Variable(UNNAMED, at);
    List<Expr> parts = new ArrayList<>();
    for (ExtendedCaseAlternativeContext each : rule.extendedCaseAlternative()) {
      parts.add(
          new Expr.Call(
              "or",
              each.extendedWhen().stream()
                  .map(when -> ExpressionReader.test(subject, when))
                  .toList(),
              false,
              at));
      parts.add(ExpressionReader.read(each.expression()));
    }
    parts.add(optional(rule.elseExp, new Expr.Literal(null, at)));
    return new Expr.Let(
        subject,
        ExpressionReader.read(rule.expression(0)),
        new Expr.Call("case", parts, false, at),
        at);
  }

  private static Expr projection(MapProjectionContext rule, Position at) {
    Expr subject = Tokens.variable(rule.variable());
    Map<String, Expr> members = new LinkedHashMap<>();
    boolean takesAll = false;
    for (MapProjectionElementContext each : rule.mapProjectionElement()) {
      if (each.expression() != null) {
        members.put(Tokens.name(each.propertyKeyName()), ExpressionReader.read(each.expression()));
      } else if (each.property() != null) {
        String key = Tokens.name(each.property().propertyKeyName());
        members.put(key, new Expr.Property(subject, key, Tokens.at(each)));
      } else if (each.variable() != null) {
        members.put(Tokens.name(each.variable()), Tokens.variable(each.variable()));
      } else {
        takesAll = true;
      }
    }
    return Expr.Call.of(
        ExpressionReader.MAP_PROJECTION,
        at,
        subject,
        new Expr.Literal(takesAll, at),
        new Expr.MapOf(List.copyOf(members.keySet()), List.copyOf(members.values()), at));
  }

  private static Expr iteration(
      Expr.Iteration.Form form,
      VariableContext name,
      ExpressionContext list,
      @Nullable ExpressionContext where,
      @Nullable ExpressionContext value,
      Position at) {
    if (where == null && form != Expr.Iteration.Form.LIST) {
      throw CypherException.syntax(at, Ascii.toLowerCase(form.name()) + "() needs a WHERE");
    }
    Expr.Variable variable = Tokens.variable(name);
    return new Expr.Iteration(
        form,
        variable,
        ExpressionReader.read(list),
        optional(where, new Expr.Literal(true, at)),
        optional(value, variable),
        at);
  }

  private static Expr subquery(ParserRuleContext rule, Position at) {
    if (rule instanceof PatternExpressionContext pattern) {
      return new Expr.Subquery(
          Expr.Subquery.Form.PATTERN,
          Query.of(
              new Clause.Match(
                  List.of(
                      PatternReader.chain(
                          null, PatternPart.Selector.ALL, pattern.pathPatternNonEmpty())),
                  null,
                  false,
                  at)),
          at);
    } else if (rule instanceof PatternComprehensionContext list) {
      return collect(
          PatternReader.chain(
              Tokens.optionalVariable(list.variable()),
              PatternPart.Selector.ALL,
              list.pathPatternNonEmpty()),
          optional(list.whereExp, new Expr.Literal(true, at)),
          ExpressionReader.read(list.barExp));
    } else if (rule instanceof ShortestPathExpressionContext shortest) {
      Expr.Variable path = new Expr.Variable(" path", at);
      PatternPart part = PatternReader.shortest(path, shortest.shortestPathPattern());
      Expr all = collect(part, null, path);
      return part.selector() == PatternPart.Selector.SHORTEST ? Expr.Call.of("head", at, all) : all;
    }
    RegularQueryContext query = rule.getRuleContext(RegularQueryContext.class, 0);
    return new Expr.Subquery(
        Expr.Subquery.Form.valueOf(Ascii.toUpperCase(rule.getChild(0).getText())),
        query != null
            ? ClauseReader.query(query)
            : Query.of(
                ClauseReader.match(
                    rule.getRuleContext(PatternListContext.class, 0),
                    rule.getRuleContext(MatchModeContext.class, 0),
                    rule.getRuleContext(WhereClauseContext.class, 0),
                    false)),
        at);
  }

  private static Expr collect(PatternPart part, @Nullable Expr where, Expr value) {
    Position at = part.at();
    return new Expr.Subquery(
        Expr.Subquery.Form.COLLECT,
        Query.of(
            new Clause.Match(List.of(part), where, false, at),
            new Clause.Projection(
                true,
                false,
                false,
                List.of(new Clause.Item(value, UNNAMED, true)),
                List.of(),
                null,
                null,
                null,
                at)),
        at);
  }

  private static Expr optional(@Nullable ExpressionContext rule, Expr otherwise) {
    return rule == null ? otherwise : ExpressionReader.read(rule);
  }
}
