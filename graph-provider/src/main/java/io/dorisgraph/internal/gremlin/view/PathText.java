package io.dorisgraph.internal.gremlin.view;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import io.dorisgraph.internal.language.GremlinText;
import io.dorisgraph.internal.lowering.scalar.GremlinComparison;
import io.dorisgraph.internal.plan.Condition;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.PathPattern;
import io.dorisgraph.internal.plan.ValuePredicate;
import io.dorisgraph.internal.plan.ValuePredicate.Comparison;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes the path of a view as steps of gremlin-lang. Equal patterns get the same text. */
public final class PathText {
  private PathText() {}

  public static String of(PathPattern pattern) {
    List<String> steps = new ArrayList<>(filters(pattern.filters().get(0)));
    for (int i = 0; i < pattern.hops().size(); i++) {
      steps.addAll(hop(pattern.hops().get(i)));
      steps.addAll(filters(pattern.filters().get(i + 1)));
    }
    return String.join(".", steps);
  }

  /** A filter or a hop of a pattern. */
  public static String of(Node node) {
    return node instanceof Node.Filter filter
        ? filter(filter.condition())
        : String.join(".", hop((Node.Expand) node));
  }

  /** A step for each filter, those on ids and labels first. */
  public static List<String> filters(Set<Condition> filters) {
    return filters.stream()
        .sorted(
            Comparator.comparing((Condition each) -> PathPattern.keyOf(each).isPresent())
                .thenComparing(PathText::filter))
        .map(PathText::filter)
        .toList();
  }

  /** A hop's labels as the arguments of a step. */
  public static String labels(Node.Expand hop) {
    return hop.labels().stream().sorted().map(GremlinText::quote).collect(joining(", ", "(", ")"));
  }

  private static List<String> hop(Node.Expand hop) {
    String name = Ascii.toLowerCase(hop.direction().name());
    if (hop.edgeFilters().isEmpty()) {
      return List.of(name + labels(hop));
    }
    String far =
        switch (hop.direction()) {
          case OUT -> "inV()";
          case IN -> "outV()";
          case BOTH -> "otherV()";
        };
    return ImmutableList.<String>builder()
        .add(name + "E" + labels(hop))
        .addAll(filters(hop.edgeFilters()))
        .add(far)
        .build();
  }

  private static String filter(Condition condition) {
    if (condition instanceof Condition.HasKey has) {
      return (has.wanted() ? "has(" : "hasNot(") + GremlinText.quote(has.key()) + ")";
    }
    Condition.Test test = (Condition.Test) condition;
    String start =
        test.subject() instanceof Expression.Property property
            ? "has(" + GremlinText.quote(property.key()) + ", "
            : ((Expression.Token) test.subject()).name() == Expression.Token.Name.ID
                ? "hasId("
                : "hasLabel(";
    Object equalTo =
        test.predicate() instanceof Comparison comparison
                && comparison.operator() == ValuePredicate.Operator.EQ
            ? GremlinComparison.of(comparison).operand()
            : null;
    return start + (equalTo == null ? predicate(test.predicate()) : value(equalTo)) + ")";
  }

  private static String predicate(ValuePredicate predicate) {
    if (predicate instanceof ValuePredicate.And and) {
      return chain(and.terms(), "and");
    } else if (predicate instanceof ValuePredicate.Or or) {
      return chain(or.terms(), "or");
    } else if (predicate instanceof ValuePredicate.Not not) {
      return "P.not(" + predicate(not.term()) + ")";
    }
    GremlinComparison test = GremlinComparison.of((Comparison) predicate);
    return test.function().getPredicateName() + "(" + value(test.operand()) + ")";
  }

  private static String chain(List<ValuePredicate> terms, String connective) {
    return predicate(terms.get(0))
        + terms.stream()
            .skip(1)
            .map(term -> "." + connective + "(" + predicate(term) + ")")
            .collect(joining());
  }

  private static String value(@Nullable Object value) {
    return value instanceof Collection<?> members
        ? members.stream().map(PathText::value).collect(joining(", ", "[", "]"))
        : GremlinText.of(value).orElseThrow();
  }
}
