package io.dorisgraph.internal.cypher.binder;

import com.google.common.collect.Lists;
import io.dorisgraph.internal.cypher.function.AggregateFunction;
import io.dorisgraph.internal.cypher.logical.Block;
import io.dorisgraph.internal.cypher.logical.Op;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.syntax.Clause;
import io.dorisgraph.internal.cypher.syntax.Expr;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.ValueType;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Binds one WITH or RETURN. */
final class ProjectionBinder {
  private final Bindings bindings;
  private final Scope before;
  private final Clause.Projection clause;
  private final List<Clause.Item> items = new ArrayList<>();
  private final List<Op> ops = new ArrayList<>();
  private final Map<String, Term.Slot> columns = new LinkedHashMap<>();
  private final Map<Expr, Op.Reduction> reductions = new LinkedHashMap<>();

  /** Takes whether the columns become variables, and so need names. */
  ProjectionBinder(Bindings bindings, Scope before, Clause.Projection clause, boolean needsNames) {
    this.bindings = bindings;
    this.before = before;
    this.clause = clause;
    if (clause.hasStar()) {
      Set<String> names = new TreeSet<>(before.variables.keySet());
      clause.items().forEach(item -> names.remove(item.name()));
      names.forEach(
          name -> items.add(new Clause.Item(new Expr.Variable(name, clause.at()), name, true)));
    }
    items.addAll(clause.items());
    if (items.isEmpty() && clause.isReturn()) {
      throw CypherException.syntax(clause.at(), "RETURN * has no variable to return");
    }
    Set<String> names = new HashSet<>();
    for (Clause.Item item : items) {
      if (needsNames && !item.isNamed()) {
        throw CypherException.syntax(item.value().at(), "this column needs a name; add AS");
      } else if (!names.add(item.name())) {
        throw CypherException.syntax(
            item.value().at(), "two columns are named " + Texts.quote(item.name()));
      }
    }
  }

  Block bind() {
    boolean aggregates =
        items.stream().anyMatch(item -> ExpressionBinder.hasAggregate(item.value()));
    Scope grouped = withoutRows();
    List<Term> values =
        aggregates
            ? aggregate(grouped)
            : new ExpressionBinder(bindings, before)
                .all(Lists.transform(items, Clause.Item::value));
    List<Op.Assignment> assignments = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      columns.put(items.get(i).name(), slot(values.get(i), assignments));
    }
    // Only the rows that a LIMIT leaves need all their columns.
    boolean isLate =
        clause.limit() != null && !clause.isDistinct() && values.stream().noneMatch(Term::isRandom);
    List<Term> shown = isLate ? values : List.copyOf(columns.values());
    if (!isLate) {
      project(assignments);
    }
    if (clause.isDistinct()) {
      ops.add(new Op.Distinct(List.copyOf(columns.values())));
    }
    sort(visible(shown, aggregates), aggregates ? named(grouped, shown) : null);
    page();
    if (isLate) {
      project(assignments);
    }
    if (clause.where() != null) {
      ops.add(
          new Op.Filter(
              new ExpressionBinder(bindings, visible(List.copyOf(columns.values()), aggregates))
                  .condition(clause.where())));
    }
    return new Block(ops, List.copyOf(columns.keySet()), List.copyOf(columns.values()));
  }

  Scope scopeAfter() {
    return named(new Scope(before.imported), List.copyOf(columns.values()));
  }

  private Scope withoutRows() {
    Scope scope = new Scope(before.imported);
    scope.lost.addAll(before.variables.keySet());
    return scope;
  }

  /**
   * What ORDER BY and WHERE can read: the columns, and the earlier variables while each row is
   * still one of theirs.
   */
  private Scope visible(List<? extends Term> values, boolean aggregates) {
    if (!aggregates && !clause.isDistinct()) {
      return named(before, values);
    }
    Scope scope = named(withoutRows(), values);
    for (int i = 0; i < items.size(); i++) {
      scope.computed.put(items.get(i).value(), values.get(i));
    }
    return scope;
  }

  private Scope named(Scope base, List<? extends Term> values) {
    Scope scope = base.copy();
    for (int i = 0; i < items.size(); i++) {
      scope.variables.put(items.get(i).name(), values.get(i));
    }
    return scope;
  }

  /**
   * Beside an aggregate, an expression can read a key that is a variable or a property of one. This
   * puts those into the scope.
   */
  private List<Term> aggregate(Scope grouped) {
    List<Op.Assignment> keys = new ArrayList<>();
    Map<Expr, Term> keyValues = new HashMap<>();
    for (Expr key : Lists.transform(items, Clause.Item::value)) {
      if (ExpressionBinder.hasAggregate(key) || keyValues.containsKey(key)) {
        continue;
      }
      Term value = new ExpressionBinder(bindings, before).bind(key);
      Term.Slot slot = bindings.slotFor(value);
      keys.add(new Op.Assignment(slot, value));
      keyValues.put(key, slot);
      if (key instanceof Expr.Variable variable) {
        grouped.variables.put(variable.name(), slot);
      } else if (key instanceof Expr.Property) {
        grouped.computed.put(key, slot);
      }
    }
    ExpressionBinder beside =
        new ExpressionBinder(
            bindings,
            grouped,
            call -> reductions.computeIfAbsent(call, unused -> reduction(call)).slot());
    List<Term> values =
        items.stream()
            .map(
                item ->
                    keyValues.containsKey(item.value())
                        ? keyValues.get(item.value())
                        : beside.bind(item.value()))
            .toList();
    reductions.forEach((call, reduction) -> grouped.computed.put(call, reduction.slot()));
    ops.add(
        new Op.Aggregate(keys, List.copyOf(reductions.values()), bindings.slot(ValueType.INTEGER)));
    return values;
  }

  private Op.Reduction reduction(Expr.Call call) {
    AggregateFunction function = AggregateFunction.find(call.name()).orElseThrow();
    List<Term> arguments = new ExpressionBinder(bindings, before).all(call.parts());
    if (arguments.size() != function.arity() || arguments.stream().anyMatch(Term::isRandom)) {
      throw CypherException.syntax(
          call.at(),
          call.name()
              + "() takes "
              + (function.arity() == 1 ? "one argument" : "two arguments")
              + ", and no random value");
    }
    return new Op.Reduction(
        function == AggregateFunction.COLLECT
            ? bindings.listSlot(arguments.get(0).type())
            : bindings.slot(function.result()),
        function,
        call.isDistinct(),
        arguments,
        call.at());
  }

  private Term.Slot slot(Term value, List<Op.Assignment> assignments) {
    if (value instanceof Term.Slot slot) {
      return slot;
    }
    assignments.add(new Op.Assignment(bindings.slotFor(value), value));
    return assignments.get(assignments.size() - 1).slot();
  }

  private void project(List<Op.Assignment> assignments) {
    if (!assignments.isEmpty()) {
      ops.add(new Op.Project(assignments));
    }
  }

  private void sort(Scope scope, @Nullable Scope besideAggregates) {
    if (!clause.order().isEmpty()) {
      ops.add(
          new Op.Sort(
              clause.order().stream()
                  .map(Clause.SortKey::value)
                  .map(
                      key ->
                          new ExpressionBinder(
                                  bindings,
                                  besideAggregates != null
                                          && ExpressionBinder.hasAggregate(key)
                                          && !scope.computed.containsKey(key)
                                      ? besideAggregates
                                      : scope)
                              .bind(key))
                  .toList(),
              clause.order().stream().map(Clause.SortKey::isDescending).toList()));
    }
  }

  private void page() {
    if (clause.skip() != null || clause.limit() != null) {
      ops.add(
          new Op.Page(
              clause.skip() == null ? new Term.Constant(0L) : count(clause.skip()),
              clause.limit() == null ? null : count(clause.limit()),
              clause.at()));
    }
  }

  private Term count(Expr expr) {
    Term count =
        new ExpressionBinder(bindings, new Scope(Map.of()))
            .bind(expr, Set.of(ValueType.INTEGER), "SKIP and LIMIT take an integer");
    if (count instanceof Term.Constant constant
        && constant.value() instanceof Long number
        && number < 0) {
      throw CypherException.syntax(expr.at(), "SKIP and LIMIT cannot be negative");
    }
    return count;
  }
}
