package io.dorisgraph.internal.cypher.binder;

import com.google.common.collect.Iterables;
import io.dorisgraph.internal.cancel.Interrupts;
import io.dorisgraph.internal.cypher.logical.Block;
import io.dorisgraph.internal.cypher.logical.Op;
import io.dorisgraph.internal.cypher.logical.Procedure;
import io.dorisgraph.internal.cypher.logical.Statement;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.syntax.Clause;
import io.dorisgraph.internal.cypher.syntax.Expr;
import io.dorisgraph.internal.cypher.syntax.PatternPart;
import io.dorisgraph.internal.cypher.syntax.Query;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.ValueType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Makes the operations of one list of clauses. */
public final class QueryBinder {
  /** Where a query stands, which decides how it may end. */
  enum Place {
    TOP,
    CALL,
    EXPRESSION
  }

  private final Bindings bindings;
  private final List<Op> ops = new ArrayList<>();
  private Scope scope;

  private QueryBinder(Bindings bindings, Scope scope) {
    this.bindings = bindings;
    this.scope = scope;
  }

  /** Takes the procedures by their names in lower case. */
  public static Statement bind(Query query, Map<String, Procedure> procedures) {
    Bindings bindings = new Bindings(procedures);
    List<Clause> first = query.branches().get(0);
    return bindings.statement(
        query.branches().size() == 1
                && first.size() == 1
                && first.get(0) instanceof Clause.Call alone
            ? new CallBinder(bindings, new Scope(Map.of())).alone(alone)
            : bind(query, bindings, branch -> new Scope(Map.of()), Place.TOP));
  }

  /** Takes what gives each branch its first scope. */
  static Block bind(
      Query query, Bindings bindings, Function<List<Clause>, Scope> start, Place place) {
    List<Block> branches =
        query.branches().stream()
            .map(clauses -> new QueryBinder(bindings, start.apply(clauses)).block(clauses, place))
            .toList();
    List<String> columns = branches.get(0).columns();
    if (branches.size() == 1) {
      return branches.get(0);
    } else if (!branches.stream()
        .allMatch(branch -> Set.copyOf(branch.columns()).equals(Set.copyOf(columns)))) {
      throw CypherException.syntax(query.at(), "all parts of a UNION must return the same columns");
    }
    List<Term.Slot> outputs = columns.stream().map(column -> bindings.slot(ValueType.ANY)).toList();
    Op union =
        new Op.Union(
            branches.stream()
                .map(
                    branch ->
                        new Block(
                            branch.ops(),
                            columns,
                            columns.stream()
                                .map(name -> branch.outputs().get(branch.columns().indexOf(name)))
                                .toList()))
                .toList(),
            outputs);
    return new Block(
        query.isDistinct() ? List.of(union, new Op.Distinct(outputs)) : List.of(union),
        columns,
        outputs);
  }

  private Block block(List<Clause> clauses, Place place) {
    Clause last = clauses.get(clauses.size() - 1);
    for (int i = 0; i < clauses.size(); i++) {
      Interrupts.check();
      Clause clause = clauses.get(i);
      boolean ends =
          clause instanceof Clause.Finish
              || (clause instanceof Clause.Projection projection && projection.isReturn());
      if (ends && i + 1 < clauses.size()) {
        throw CypherException.syntax(
            clauses.get(i + 1).at(), "nothing can follow RETURN or FINISH");
      } else if (clause instanceof Clause.Projection projection) {
        ProjectionBinder binder =
            new ProjectionBinder(bindings, scope, projection, !ends || place == Place.CALL);
        Block projected = binder.bind();
        projected.ops().forEach(this::append);
        scope = binder.scopeAfter();
        if (ends) {
          return new Block(ops, projected.columns(), projected.outputs());
        }
      } else {
        add(clause);
      }
    }
    boolean mayEnd =
        last instanceof Clause.Call call
            ? call.yields() == null
            : last instanceof Clause.Subquery
                ? ((Op.Apply) ops.get(ops.size() - 1)).block().outputs().isEmpty()
                : !(last instanceof Clause.Match
                    || last instanceof Clause.Unwind
                    || last instanceof Clause.Projection);
    if (!mayEnd && place != Place.EXPRESSION) {
      throw CypherException.syntax(
          last.at(), "a query must end with RETURN, or with a clause that writes");
    }
    return new Block(ops, List.of(), List.of());
  }

  private void add(Clause clause) {
    ExpressionBinder expressions = new ExpressionBinder(bindings, scope);
    if (clause instanceof Clause.Match match) {
      append(
          new Op.Match(
              new PatternBinder(bindings, scope).bind(match.parts(), match.where(), match.at()),
              match.isOptional()));
    } else if (clause instanceof Clause.Unwind unwind) {
      ops.add(unwind(expressions.bind(unwind.list()), unwind.variable()));
    } else if (clause instanceof Clause.Create create) {
      append(new Op.Writes(new WriteBinder(bindings, scope).create(create.parts())));
    } else if (clause instanceof Clause.Merge merge) {
      ops.add(new WriteBinder(bindings, scope).merge(merge));
    } else if (clause instanceof Clause.Set set) {
      ops.add(new Op.Writes(new WriteBinder(bindings, scope).changes(set.changes())));
    } else if (clause instanceof Clause.Delete delete) {
      ops.add(
          new Op.Delete(
              delete.targets().stream()
                  .map(
                      target ->
                          expressions.bind(
                              target,
                              EnumSet.of(ValueType.NODE, ValueType.RELATIONSHIP, ValueType.PATH),
                              "DELETE takes a node, a relationship or a path"))
                  .toList(),
              delete.detaches(),
              delete.at()));
    } else if (clause instanceof Clause.Foreach each) {
      foreach(each, expressions.list(each.list()));
    } else if (clause instanceof Clause.Call call) {
      ops.addAll(new CallBinder(bindings, scope).within(call));
    } else if (clause instanceof Clause.Subquery subquery) {
      ops.add(new CallBinder(bindings, scope).subquery(subquery));
    }
  }

  private Op unwind(Term list, Expr.Variable variable) {
    Term.Slot member = bindings.slot(list.memberType());
    scope.declare(variable, member);
    return new Op.Unwind(list, member);
  }

  private void foreach(Clause.Foreach clause, Term list) {
    QueryBinder inner = new QueryBinder(bindings, scope.copy());
    Op unwind = inner.unwind(list, clause.variable());
    for (Clause each : clause.body()) {
      inner.add(each);
      if (!inner.ops.get(inner.ops.size() - 1).writes() || each instanceof Clause.Projection) {
        throw CypherException.syntax(each.at(), "FOREACH takes only clauses that write");
      }
    }
    // All its clauses are done for one member before the next.
    ops.add(
        forEachRow(
            List.of(unwind, inner.ops.size() == 1 ? inner.ops.get(0) : forEachRow(inner.ops))));
  }

  private static Op forEachRow(List<Op> ops) {
    return new Op.Apply(new Block(ops, List.of(), List.of()), false);
  }

  /**
   * What follows must not bear on which path is the shortest, nor on how often a random test is
   * made.
   */
  private static boolean isOpen(Op.Match match) {
    return !match.isOptional()
        && match.pattern().relationships().stream()
            .allMatch(each -> each.selector() == PatternPart.Selector.ALL)
        && match.pattern().predicates().stream().noneMatch(Term::isRandom);
  }

  /**
   * A MATCH takes in the next one and its filters, so that they are ordered together. A CREATE
   * takes in the next if that reads nothing.
   */
  private void append(Op op) {
    Op last = Iterables.getLast(ops, null);
    if (last instanceof Op.Match before
        && isOpen(before)
        && op instanceof Op.Match next
        && !next.isOptional()) {
      ops.set(ops.size() - 1, new Op.Match(before.pattern().and(next.pattern()), false));
    } else if (last instanceof Op.Match before
        && isOpen(before)
        && op instanceof Op.Filter filter) {
      ops.set(ops.size() - 1, new Op.Match(before.pattern().where(filter.condition()), false));
    } else if (last instanceof Op.Writes before
        && op instanceof Op.Writes next
        && !(before.each().get(0) instanceof Op.Update)
        && next.terms().stream()
            .flatMap(term -> term.all().stream())
            .noneMatch(Term.Subquery.class::isInstance)) {
      before.each().addAll(next.each());
    } else {
      ops.add(op);
    }
  }
}
