package io.dorisgraph.internal.cypher.planner;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.cypher.function.ElementFunctions;
import io.dorisgraph.internal.cypher.graph.LabelSet;
import io.dorisgraph.internal.cypher.logical.Op;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.logical.Term.Slot;
import io.dorisgraph.internal.cypher.runtime.Operand;
import io.dorisgraph.internal.cypher.syntax.LabelTest;
import io.dorisgraph.internal.cypher.value.CypherElement;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.ValueType;
import io.dorisgraph.internal.plan.Condition;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Plan;
import io.dorisgraph.internal.plan.ValuePredicate;
import io.dorisgraph.internal.plan.ValuePredicate.Operator;
import io.dorisgraph.internal.value.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Translates predicates into a graph plan's filters. Those compare as Gremlin does, so this takes
 * only the predicates for which that is the same, by the key summary and the operand.
 */
record Filters(Chain chain) {
  private static final ImmutableMap<String, Operator> OPERATORS =
      ImmutableMap.of(
          "=",
          Operator.EQ,
          "<>",
          Operator.NEQ,
          "<",
          Operator.LT,
          "<=",
          Operator.LTE,
          ">",
          Operator.GT,
          ">=",
          Operator.GTE,
          "in",
          Operator.WITHIN,
          "starts with",
          Operator.STARTING_WITH,
          "ends with",
          Operator.ENDING_WITH,
          "contains",
          Operator.CONTAINING);
  private static final ValuePredicate NOT_NULL =
      new ValuePredicate.Comparison(Operator.NEQ, new Expression.Constant(null), false);

  /**
   * Says whether the plan now keeps exactly the rows that pass. If not, it may still drop some that
   * fail.
   */
  boolean add(Term predicate) {
    Translation translation = chain.translation;
    if (predicate instanceof Term.HasLabels test) {
      return test.subject() instanceof Slot element
          && chain.found.contains(element)
          && labels(element, test.labels());
    } else if (!predicate.argumentsOf(ElementFunctions.IS_NODE).isEmpty()) {
      return chain.found.contains(predicate.parts().get(0));
    } else if (translation.setting.reach() != Setting.Reach.ALL && !isOfTwoElements(predicate)) {
      return false;
    }
    Comparison test = Comparison.of(predicate, chain.found);
    if (test != null) {
      return test.key() == null ? identity(test) : compare(test, test.key());
    } else if (predicate instanceof Term.Subquery subquery) {
      return exists(subquery, true);
    } else if (!(predicate instanceof Term.Call call) || call.parts().isEmpty()) {
      return false;
    } else {
      return switch (call.name()) {
        case "and" -> call.parts().stream().allMatch(this::add);
        case "or" -> either(call.parts());
        case "not" ->
            call.parts().get(0) instanceof Term.Subquery subquery
                ? exists(subquery, false)
                : call.parts().get(0) instanceof Term.HasLabels labels
                    && add(
                        new Term.HasLabels(
                            labels.subject(), new LabelTest.Not(labels.labels()), labels.at()));
        case "is null", "is not null" ->
            presence(call.parts().get(0), call.name().equals("is not null"));
        default -> false;
      };
    }
  }

  /** The ids that one of the next filters gives a scan, which takes that filter's place. */
  @Nullable Expression takeIds(Slot node, List<Step> steps) {
    for (int i = 0; i < steps.size() && steps.get(i) instanceof Step.Filter filter; i++) {
      Comparison test = Comparison.of(filter.condition(), Set.of(node));
      if (test != null
          && test.isOfId()
          && test.listsValues()
          && (isFixed(test)
              ? !operandsOf(test).contains(Operand.MANY)
              : test.operator().equals("="))) {
        steps.remove(i);
        return isFixed(test)
            ? chain.translation.parameter(
                test.operand(), value -> ids(value, test.operator().equals("in")))
            : chain.translation.join(
                test.operand(), node, CypherElement.ID_KEY, EnumSet.of(Operand.TEXT, Operand.NULL));
      }
    }
    return null;
  }

  private static List<?> ids(@Nullable Object value, boolean isList) {
    if (isList && value != null && !(value instanceof List)) {
      throw CypherException.type("IN takes a list", value);
    }
    return (isList && value instanceof List<?> several
            ? several.stream()
            : Stream.ofNullable(value))
        .filter(id -> Operand.of(id) == Operand.TEXT)
        .distinct()
        .toList();
  }

  private boolean isFixed(Comparison test) {
    return chain.translation.setting.operands().containsKey(MatchCompiler.operandOf(test));
  }

  private Set<Operand> operandsOf(Comparison test) {
    return requireNonNull(chain.translation.setting.operands().get(MatchCompiler.operandOf(test)));
  }

  private boolean isOfTwoElements(Term predicate) {
    return !predicate.argumentsOf("<>").isEmpty() && chain.found.containsAll(predicate.parts());
  }

  private boolean labels(Slot element, LabelTest test) {
    LabelSet passing = chain.translation.setting.statistics().passing(test);
    if (element.type() == ValueType.RELATIONSHIP) {
      return false;
    }
    List<String> labels = List.copyOf(passing.labels());
    boolean isOne = labels.size() == 1 && !passing.isComplement();
    chain.moveTo(element);
    chain.filter(
        new Condition.Test(
            new Expression.Token(Expression.Token.Name.LABEL),
            new ValuePredicate.Comparison(
                isOne ? Operator.EQ : passing.isComplement() ? Operator.WITHOUT : Operator.WITHIN,
                chain.translation.parameter(run -> isOne ? labels.get(0) : labels),
                false)));
    return true;
  }

  private boolean identity(Comparison test) {
    if (!(test.operand() instanceof Slot other
        && chain.found.contains(other)
        && Set.of("=", "<>").contains(test.operator()))) {
      return false;
    }
    boolean isTurned = chain.isAt(other);
    chain.moveTo(isTurned ? other : test.element());
    chain.filter(
        Chain.compare(
            requireNonNull(OPERATORS.get(test.operator())), isTurned ? test.element() : other));
    return true;
  }

  private boolean compare(Comparison test, String key) {
    Translation translation = chain.translation;
    Operator operator = requireNonNull(OPERATORS.get(test.operator()));
    if (!test.isOfId() && !translation.isSingle(test.element(), key)) {
      return false;
    }
    Set<Kind> kinds = test.isOfId() ? Set.of(Kind.STRING) : translation.kinds(test.element(), key);
    Set<Operand> fits =
        fitting(
            kinds, operator, translation.setting.statistics().hasOpenSchema() && !test.isOfId());
    Set<Operand> given = translation.setting.operands().get(MatchCompiler.operandOf(test));
    // Gremlin takes two date-times for equal in more cases, so the predicate is tested again.
    boolean takesInstants =
        Collections.disjoint(kinds, EnumSet.of(Kind.DATE, Kind.INSTANT, Kind.ZONED_DATE_TIME));
    if (given == null) {
      boolean hasInstants = takesInstants && kinds.contains(Kind.DATE_TIME);
      boolean joins =
          chain.mayJoin
              && operator == Operator.EQ
              && translation.isOfRows(test.operand(), chain.found);
      if (joins) {
        test(
            test.element(),
            key,
            new ValuePredicate.Comparison(
                Operator.WITHIN,
                translation.join(
                    test.operand(),
                    test.element(),
                    key,
                    hasInstants ? Sets.union(fits, Set.of(Operand.INSTANT)) : fits),
                false));
      }
      return joins && !hasInstants;
    } else if (given.stream().allMatch(Operand.NULL::equals)) {
      chain.filter(new Condition.Never());
      return true;
    }
    boolean isExact = fits.containsAll(given);
    if (!isExact
        && !(Sets.difference(given, Set.of(Operand.MANY)).equals(Set.of(Operand.INSTANT))
            && operator != Operator.NEQ
            && !operator.isAboutText()
            && takesInstants)) {
      return false;
    }
    ValuePredicate predicate =
        new ValuePredicate.Comparison(
            isExact
                ? operator
                : operator == Operator.LT
                    ? Operator.LTE
                    : operator == Operator.GT ? Operator.GTE : operator,
            translation.parameter(test.operand(), Operand::forPlan),
            false);
    test(
        test.element(),
        key,
        operator == Operator.NEQ
            ? new ValuePredicate.And(List.of(predicate, NOT_NULL))
            : predicate);
    return isExact;
  }

  /** The operands that compare alike in both languages with values of these kinds. */
  private static Set<Operand> fitting(Set<Kind> kinds, Operator operator, boolean mayHaveOthers) {
    Set<Operand> fits = EnumSet.of(Operand.NULL, Operand.MANY);
    if (operator.isAboutText()
        ? !mayHaveOthers && EnumSet.of(Kind.STRING, Kind.WIDE_TEXT).containsAll(kinds)
        : Collections.disjoint(kinds, EnumSet.of(Kind.CHARACTER, Kind.UNIQUE_ID))) {
      fits.add(Operand.TEXT);
    }
    if (operator.isAboutText()) {
      return fits;
    }
    fits.add(Operand.DATE);
    boolean hasSpecial =
        !Collections.disjoint(kinds, EnumSet.of(Kind.SPECIAL_FLOAT, Kind.SPECIAL_DOUBLE));
    if (Collections.disjoint(kinds, EnumSet.of(Kind.BIG_INTEGER, Kind.BIG_DECIMAL))) {
      fits.add(Operand.PLAIN);
      if (!hasSpecial || operator == Operator.GT || operator == Operator.LTE) {
        fits.add(Operand.ZERO);
      }
      if (!hasSpecial && Collections.disjoint(kinds, EnumSet.of(Kind.FLOAT, Kind.DOUBLE))) {
        fits.add(Operand.LARGE);
      }
    }
    return fits;
  }

  private void test(Slot element, String key, ValuePredicate predicate) {
    chain.moveTo(element);
    chain.filter(new Condition.Test(Translation.subject(key), predicate));
  }

  private boolean presence(Term subject, boolean isWanted) {
    if (!(subject instanceof Term.Property property
        && property.subject() instanceof Slot element
        && chain.found.contains(element)
        && chain.translation.isSingle(element, property.key()))) {
      return false;
    }
    Node present =
        new Node.Filter(new Condition.Test(Translation.subject(property.key()), NOT_NULL));
    chain.moveTo(element);
    chain.nodes.add(isWanted ? present : new Node.AntiJoin(Plan.of(present)));
    return true;
  }

  private boolean either(List<Term> sides) {
    List<Plan> plans = new ArrayList<>();
    for (Term side : sides) {
      Chain child = chain.child();
      if (!new Filters(child).add(side)) {
        return false;
      }
      plans.add(child.plan());
    }
    chain.filter(new Condition.Exists(plans));
    return true;
  }

  private boolean exists(Term.Subquery subquery, boolean isWanted) {
    List<Op> ops = subquery.block().ops();
    Chain child =
        ops.size() == 1
                && ops.get(0) instanceof Op.Match match
                && !match.isOptional()
                && subquery.type() == ValueType.BOOLEAN
            ? chain.subplan(match.pattern(), new Uses())
            : null;
    if (child != null) {
      chain.nodes.add(isWanted ? new Node.SemiJoin(child.plan()) : new Node.AntiJoin(child.plan()));
    }
    return child != null;
  }
}
