package io.dorisgraph.internal.cypher.planner;

import io.dorisgraph.internal.cypher.graph.LabelSet;
import io.dorisgraph.internal.cypher.logical.QueryGraph;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.logical.Term.Slot;
import io.dorisgraph.internal.cypher.runtime.Evaluator;
import io.dorisgraph.internal.cypher.runtime.Operand;
import io.dorisgraph.internal.cypher.value.CypherElement;
import io.dorisgraph.internal.cypher.value.Position;
import io.dorisgraph.internal.cypher.value.ValueType;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.value.Kind;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the chains of nodes within one graph plan share. */
final class Translation {
  /** A value of each row, which the plan compares with the id or a key of one of its elements. */
  record Join(Term value, Slot element, String key, Set<Operand> fits, int parameter) {}

  final Setting setting;
  final List<Evaluator> arguments = new ArrayList<>();
  final List<Join> joins = new ArrayList<>();
  private final Function<Term, Evaluator> evaluators;
  private final Map<Slot, Predicates> patterns = new HashMap<>();

  Translation(Setting setting, Function<Term, Evaluator> evaluators) {
    this.setting = setting;
    this.evaluators = evaluators;
  }

  static String name(Slot slot) {
    return "v" + slot.index();
  }

  static Expression.Variable variable(Slot slot, Expression by) {
    return new Expression.Variable(name(slot), Expression.Occurrence.LAST, null, by, false);
  }

  /** Takes a key, or {@link CypherElement#ID_KEY}. */
  static Expression subject(String key) {
    return key.equals(CypherElement.ID_KEY)
        ? new Expression.Token(Expression.Token.Name.ID)
        : new Expression.Property(key);
  }

  void include(QueryGraph pattern) {
    Predicates predicates = new Predicates(pattern, setting.statistics());
    pattern.declared().forEach(slot -> patterns.put(slot, predicates));
  }

  Expression parameter(Evaluator value) {
    arguments.add(value);
    return new Expression.Parameter(arguments.size() - 1);
  }

  Expression parameter(Term term, UnaryOperator<@Nullable Object> form) {
    Evaluator value = evaluators.apply(term);
    return parameter(run -> form.apply(value.of(run)));
  }

  /** The list of the values that the rows have. */
  Expression join(Term value, Slot element, String key, Set<Operand> fits) {
    joins.add(new Join(value, element, key, fits, arguments.size()));
    return parameter(run -> null);
  }

  /** The same for a node that comes with the rows. */
  Expression join(Slot node, Position at) {
    return join(
        Term.Call.of("id", at, List.of(node)),
        node,
        CypherElement.ID_KEY,
        EnumSet.of(Operand.TEXT, Operand.NULL));
  }

  /** Whether a term reads only what the rows have when they come to the plan. */
  boolean isOfRows(Term term, Set<Slot> found) {
    return Collections.disjoint(term.slots(), found);
  }

  Set<Kind> kinds(Slot element, String key) {
    Predicates pattern = patterns.get(element);
    return setting
        .statistics()
        .keys()
        .kinds(
            element.type() == ValueType.RELATIONSHIP ? Entity.EDGE : Entity.VERTEX,
            (pattern == null ? LabelSet.ALL : pattern.labelsOf(element))::contains,
            key);
  }

  /**
   * Whether a graph plan reads the key as Cypher does. Several properties under it are one list
   * only in Cypher.
   */
  boolean isSingle(Slot element, String key) {
    return !key.isEmpty()
        && !key.startsWith("~")
        && Texts.isWellFormed(key)
        && !kinds(element, key).contains(Kind.MULTI);
  }
}
