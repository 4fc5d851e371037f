package io.dorisgraph.internal.cypher.planner;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import io.dorisgraph.internal.cypher.function.ElementFunctions;
import io.dorisgraph.internal.cypher.graph.LabelSet;
import io.dorisgraph.internal.cypher.graph.Statistics;
import io.dorisgraph.internal.cypher.logical.QueryGraph;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.logical.Term.Slot;
import io.dorisgraph.internal.cypher.syntax.LabelTest;
import io.dorisgraph.internal.cypher.syntax.PatternPart;
import io.dorisgraph.internal.cypher.value.ValueType;
import io.dorisgraph.internal.plan.Direction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The predicates of a pattern, with those that follow from it: that no relationship is taken twice,
 * and what each side of an OR asks.
 */
final class Predicates {
  private final QueryGraph pattern;
  private final Statistics statistics;

  Predicates(QueryGraph pattern, Statistics statistics) {
    this.pattern = pattern;
    this.statistics = statistics;
  }

  List<Term> all() {
    List<Term> all = new ArrayList<>(withImplied(pattern));
    List<QueryGraph.Relationship> links = pattern.relationships();
    for (int i = 0; i < links.size(); i++) {
      for (QueryGraph.Relationship other : links.subList(0, i)) {
        QueryGraph.Relationship one = links.get(i);
        if (mayBeSame(one, other)) {
          all.add(
              Term.Call.test(
                  one.length() == null && other.length() == null ? "<>" : ElementFunctions.DISJOINT,
                  pattern.at(),
                  one.slot(),
                  other.slot()));
        }
      }
    }
    return all;
  }

  /**
   * {@code (a.k = 1 AND …) OR (a.k = 2 AND …)} implies {@code a.k IN [1, 2]}, which can be looked
   * up.
   */
  static List<Term> withImplied(QueryGraph pattern) {
    List<Term> all = new ArrayList<>(pattern.predicates());
    for (Term predicate : pattern.predicates()) {
      List<Map<Term, Term>> sides =
          predicate.argumentsOf("or").stream().map(side -> equalities(side, pattern)).toList();
      for (Term subject : sides.isEmpty() ? Set.<Term>of() : sides.get(0).keySet()) {
        if (sides.stream().allMatch(side -> side.containsKey(subject))) {
          all.add(
              Term.Call.test(
                  "in",
                  pattern.at(),
                  subject,
                  Term.Call.of(
                      "[…]",
                      pattern.at(),
                      sides.stream().map(side -> requireNonNull(side.get(subject))).toList())));
        }
      }
    }
    return all;
  }

  /** The labels that a node or a relationship of the pattern may have. */
  LabelSet labelsOf(Slot element) {
    List<LabelTest> tests =
        pattern.predicates().stream()
            .flatMap(
                each ->
                    each instanceof Term.HasLabels test && test.subject().equals(element)
                        ? Stream.of(test.labels())
                        : Stream.empty())
            .toList();
    return element.type() == ValueType.RELATIONSHIP
        ? pattern.relationships().stream()
            .filter(each -> each.slot().equals(element) && !each.types().isEmpty())
            .findAny()
            .map(each -> new LabelSet(each.types(), false))
            .orElse(LabelSet.ALL)
        : statistics.passing(new LabelTest.Several(tests, true));
  }

  private static Map<Term, Term> equalities(Term condition, QueryGraph pattern) {
    Map<Term, Term> values = new LinkedHashMap<>();
    for (Term conjunct : QueryGraph.conjuncts(condition)) {
      List<Term> sides = conjunct.argumentsOf("=");
      if (!sides.isEmpty()
          && sides.get(0) instanceof Term.Property
          && pattern.isOutside(sides.get(1))
          && !conjunct.isRandom()) {
        values.put(sides.get(0), sides.get(1));
      }
    }
    return values;
  }

  private boolean mayBeSame(QueryGraph.Relationship one, QueryGraph.Relationship other) {
    if (one.clause() != other.clause()
        || one.selector() != PatternPart.Selector.ALL
        || other.selector() != PatternPart.Selector.ALL
        || (!one.types().isEmpty()
            && !other.types().isEmpty()
            && Collections.disjoint(one.types(), other.types()))) {
      return false;
    } else if (one.length() != null || other.length() != null) {
      return true;
    }
    boolean isDirected = one.direction() != Direction.BOTH && other.direction() != Direction.BOTH;
    return ((!isDirected || one.direction() == other.direction())
            && mayBeSame(one.left(), other.left())
            && mayBeSame(one.right(), other.right()))
        || ((!isDirected || one.direction() != other.direction())
            && mayBeSame(one.left(), other.right())
            && mayBeSame(one.right(), other.left()));
  }

  private boolean mayBeSame(Slot one, Slot other) {
    Set<Term> both = ImmutableSet.of(one, other);
    return one.equals(other)
        || (!labelsOf(one).isDisjointFrom(labelsOf(other))
            && pattern.predicates().stream()
                .noneMatch(each -> Set.copyOf(each.argumentsOf("<>")).equals(both))
            && pattern.relationships().stream()
                .noneMatch(
                    each ->
                        each.length() == null
                            && ImmutableSet.of(each.left(), each.right()).equals(both)
                            && !statistics.mayHaveLoops(each.types())));
  }
}
