package io.dorisgraph.internal.cypher.syntax;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.Position;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.AddPropContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.CallClauseContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.ClauseContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.CreateClauseContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.DeleteClauseContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.DynamicLabelTypeContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.DynamicPropertyExpressionContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.FinishClauseContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.ForeachClauseContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.LimitContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.LoadCSVClauseContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.MatchClauseContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.MatchModeContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.MergeClauseContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.NodeLabelsContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.OrderByContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.OrderBySkipLimitClauseContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.PatternListContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.ProcedureArgumentContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.PropertyExpressionContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.RegularQueryContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.RemoveClauseContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.RemoveDynamicPropContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.RemoveItemContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.RemoveLabelsContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.RemovePropContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.ReturnBodyContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.ReturnClauseContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.ReturnItemContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.SetClauseContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.SetDynamicPropContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.SetItemContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.SetLabelsContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.SetPropContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.SetPropsContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.SkipContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.SubqueryClauseContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.SubqueryScopeContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.UnwindClauseContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.UseClauseContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.VariableContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.WhereClauseContext;
import io.dorisgraph.shaded.cypher.v5.Cypher5Parser.WithClauseContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes clauses of the parse tree. */
final class ClauseReader {
  private ClauseReader() {}

  static Query query(RegularQueryContext rule) {
    if (!rule.ALL().isEmpty() && rule.ALL().size() != rule.UNION().size()) {
      throw CypherException.syntax(
          Tokens.at(rule.UNION(0).getSymbol()), "UNION and UNION ALL cannot be mixed");
    }
    return new Query(
        rule.singleQuery().stream().map(branch -> clauses(branch.clause())).toList(),
        rule.ALL().size() < rule.UNION().size(),
        Tokens.at(rule));
  }

  static @Nullable Expr where(@Nullable WhereClauseContext rule) {
    return rule == null ? null : ExpressionReader.read(rule.expression());
  }

  static Clause match(
      PatternListContext patterns,
      @Nullable MatchModeContext mode,
      @Nullable WhereClauseContext where,
      boolean isOptional) {
    if (mode != null && mode.DIFFERENT() == null) {
      throw CypherException.unsupported(Tokens.at(mode), "REPEATABLE ELEMENTS");
    }
    return new Clause.Match(
        PatternReader.parts(patterns), where(where), isOptional, Tokens.at(patterns));
  }

  private static List<Clause> clauses(List<ClauseContext> rules) {
    return rules.stream().map(ClauseReader::clause).toList();
  }

  private static Clause clause(ClauseContext clause) {
    Object rule = clause.getChild(0);
    Position at = Tokens.at(clause);
    if (rule instanceof MatchClauseContext match) {
      return match(
          match.patternList(), match.matchMode(), match.whereClause(), match.OPTIONAL() != null);
    } else if (rule instanceof ReturnClauseContext last) {
      return projection(last.returnBody(), true, null, at);
    } else if (rule instanceof WithClauseContext with) {
      return projection(with.returnBody(), false, where(with.whereClause()), at);
    } else if (rule instanceof OrderBySkipLimitClauseContext alone) {
      return new Clause.Projection(
          false,
          false,
          true,
          List.of(),
          order(alone.orderBy()),
          skip(alone.skip()),
          limit(alone.limit()),
          null,
          at);
    } else if (rule instanceof UnwindClauseContext unwind) {
      return new Clause.Unwind(
          ExpressionReader.read(unwind.expression()), Tokens.variable(unwind.variable()), at);
    } else if (rule instanceof CreateClauseContext create) {
      return new Clause.Create(PatternReader.parts(create.patternList()), at);
    } else if (rule instanceof MergeClauseContext merge) {
      return new Clause.Merge(
          PatternReader.part(merge.pattern()), actions(merge, true), actions(merge, false), at);
    } else if (rule instanceof SetClauseContext set) {
      return new Clause.Set(set.setItem().stream().map(ClauseReader::change).toList(), at);
    } else if (rule instanceof RemoveClauseContext remove) {
      return new Clause.Set(remove.removeItem().stream().map(ClauseReader::removal).toList(), at);
    } else if (rule instanceof DeleteClauseContext delete) {
      return new Clause.Delete(
          ExpressionReader.all(delete.expression()), delete.DETACH() != null, at);
    } else if (rule instanceof ForeachClauseContext each) {
      return new Clause.Foreach(
          Tokens.variable(each.variable()),
          ExpressionReader.read(each.expression()),
          clauses(each.clause()),
          at);
    } else if (rule instanceof CallClauseContext call) {
      return call(call, at);
    } else if (rule instanceof SubqueryClauseContext subquery) {
      return subquery(subquery, at);
    } else if (rule instanceof FinishClauseContext) {
      return new Clause.Finish(at);
    }
    throw CypherException.unsupported(
        at,
        rule instanceof LoadCSVClauseContext
            ? "LOAD CSV, since a query names no file; use 'dorisgraph load'"
            : rule instanceof UseClauseContext
                ? "USE; name the world in the request"
                : "INSERT; use CREATE");
  }

  private static Clause projection(
      ReturnBodyContext body, boolean isReturn, @Nullable Expr where, Position at) {
    return new Clause.Projection(
        isReturn,
        body.DISTINCT() != null,
        body.returnItems().TIMES() != null,
        body.returnItems().returnItem().stream().map(ClauseReader::item).toList(),
        order(body.orderBy()),
        skip(body.skip()),
        limit(body.limit()),
        where,
        at);
  }

  private static Clause.Item item(ReturnItemContext rule) {
    Expr value = ExpressionReader.read(rule.expression());
    if (rule.variable() != null) {
      return new Clause.Item(value, Tokens.name(rule.variable()), true);
    }
    Expr named =
        value instanceof Expr.Call call && call.name().equals(ExpressionReader.MAP_PROJECTION)
            ? call.parts().get(0)
            : value;
    return named instanceof Expr.Variable variable
        ? new Clause.Item(value, variable.name(), true)
        : new Clause.Item(value, Tokens.text(rule.expression()), false);
  }

  private static List<Clause.SortKey> order(@Nullable OrderByContext rule) {
    return rule == null
        ? List.of()
        : rule.orderItem().stream()
            .map(
                item ->
                    new Clause.SortKey(
                        ExpressionReader.read(item.expression()), item.descToken() != null))
            .toList();
  }

  private static @Nullable Expr skip(@Nullable SkipContext rule) {
    return rule == null ? null : ExpressionReader.read(rule.expression());
  }

  private static @Nullable Expr limit(@Nullable LimitContext rule) {
    return rule == null ? null : ExpressionReader.read(rule.expression());
  }

  private static List<Clause.Change> actions(MergeClauseContext merge, boolean onCreate) {
    return merge.mergeAction().stream()
        .filter(action -> (action.CREATE() != null) == onCreate)
        .flatMap(action -> action.setClause().setItem().stream())
        .map(ClauseReader::change)
        .toList();
  }

  private static Clause.Change change(SetItemContext rule) {
    if (rule instanceof SetPropContext set) {
      return property(set.propertyExpression(), ExpressionReader.read(set.expression()));
    } else if (rule instanceof SetDynamicPropContext set) {
      return property(set.dynamicPropertyExpression(), ExpressionReader.read(set.expression()));
    } else if (rule instanceof AddPropContext add) {
      return new Clause.Change(
          Clause.Action.ADD_PROPERTIES,
          Tokens.variable(add.variable()),
          ExpressionReader.read(add.expression()));
    } else if (rule instanceof SetPropsContext set) {
      return new Clause.Change(
          Clause.Action.REPLACE_PROPERTIES,
          Tokens.variable(set.variable()),
          ExpressionReader.read(set.expression()));
    } else if (rule instanceof SetLabelsContext set) {
      return labels(Clause.Action.ADD_LABELS, set.variable(), set.nodeLabels());
    }
    throw CypherException.unsupported(
        Tokens.at(rule), "SET with IS; write a colon before the label");
  }

  private static Clause.Change removal(RemoveItemContext rule) {
    Expr none = new Expr.Literal(null, Tokens.at(rule));
    if (rule instanceof RemovePropContext remove) {
      return property(remove.propertyExpression(), none);
    } else if (rule instanceof RemoveDynamicPropContext remove) {
      return property(remove.dynamicPropertyExpression(), none);
    } else if (rule instanceof RemoveLabelsContext remove) {
      return labels(Clause.Action.REMOVE_LABELS, remove.variable(), remove.nodeLabels());
    }
    throw CypherException.unsupported(
        Tokens.at(rule), "REMOVE with IS; write a colon before the label");
  }

  private static Clause.Change property(PropertyExpressionContext rule, Expr value) {
    Expr subject = AtomReader.read(rule.expression1());
    List<String> keys =
        rule.property().stream().map(key -> Tokens.name(key.propertyKeyName())).toList();
    for (String key : keys.subList(0, keys.size() - 1)) {
      subject = new Expr.Property(subject, key, subject.at());
    }
    return new Clause.Change(
        Clause.Action.ADD_PROPERTIES,
        subject,
        new Expr.MapOf(List.of(Iterables.getLast(keys)), List.of(value), value.at()));
  }

  private static Clause.Change property(DynamicPropertyExpressionContext rule, Expr value) {
    return new Clause.Change(
        Clause.Action.ADD_PROPERTIES,
        AtomReader.read(rule.expression1()),
        Expr.Call.of(
            "[key] =",
            Tokens.at(rule),
            ExpressionReader.read(rule.dynamicProperty().expression()),
            value));
  }

  private static Clause.Change labels(
      Clause.Action action, VariableContext node, NodeLabelsContext rule) {
    Position at = Tokens.at(rule);
    Expr labels =
        new Expr.Call(
            "[…]",
            rule.labelType().stream()
                .<Expr>map(label -> new Expr.Literal(Tokens.name(label.symbolicNameString()), at))
                .toList(),
            false,
            at);
    for (DynamicLabelTypeContext dynamic : rule.dynamicLabelType()) {
      labels =
          Expr.Call.of(
              "+", at, labels, ExpressionReader.read(dynamic.dynamicExpression().expression()));
    }
    return new Clause.Change(action, Tokens.variable(node), labels);
  }

  private static Clause call(CallClauseContext rule, Position at) {
    return new Clause.Call(
        Tokens.name(rule.procedureName().namespace(), rule.procedureName().symbolicNameString()),
        rule.LPAREN() == null
            ? null
            : ExpressionReader.all(
                Lists.transform(rule.procedureArgument(), ProcedureArgumentContext::expression)),
        rule.YIELD() == null
            ? null
            : rule.procedureResultItem().stream()
                .map(
                    item ->
                        new Clause.Yield(
                            Tokens.name(item.symbolicNameString()),
                            Tokens.variable(
                                item.variable() == null
                                    ? item.symbolicNameString()
                                    : item.variable())))
                .toList(),
        where(rule.whereClause()),
        rule.OPTIONAL() != null,
        at);
  }

  private static Clause subquery(SubqueryClauseContext rule, Position at) {
    if (rule.subqueryInTransactionsParameters() != null) {
      throw CypherException.unsupported(
          Tokens.at(rule.subqueryInTransactionsParameters()),
          "IN TRANSACTIONS: a query is one transaction");
    }
    SubqueryScopeContext scope = rule.subqueryScope();
    return new Clause.Subquery(
        query(rule.regularQuery()),
        scope == null ? null : scope.variable().stream().map(Tokens::variable).toList(),
        scope != null && scope.TIMES() != null,
        rule.OPTIONAL() != null,
        at);
  }
}
