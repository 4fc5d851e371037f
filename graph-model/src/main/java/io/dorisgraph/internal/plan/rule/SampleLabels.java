package io.dorisgraph.internal.plan.rule;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.internal.plan.Arguments;
import io.dorisgraph.internal.plan.Condition;
import io.dorisgraph.internal.plan.Direction;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.ValuePredicate;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Recognises a map that asks for one element of each of many labels, as tools do to learn a schema.
 * Entry by entry, each label would cost a scan and some joins. This way one scan serves all.
 *
 * <pre>
 * MapOf(a: {Scan, Filter(label = x), Limit}, b: {Scan, Filter(label = y), Limit}, ...)
 *   ->  LabelSamples(keys: [a, b, ...], labels: [x, y, ...])
 * </pre>
 */
final class SampleLabels implements Rule {
  /** Fewer are better off as columns, which later nodes read without a join. */
  private static final int MIN_KEYS = 8;

  /** Each is a row of constants in the statement. */
  private static final int MAX_KEYS = 2_000;

  private static final Expression LABEL = new Expression.Token(Expression.Token.Name.LABEL);

  /** The elements of a scan with a label, or with a direction, the edges of its vertices. */
  private record Sample(Node.Scan scan, @Nullable Direction direction, String label) {}

  @Override
  public Optional<Replacement> apply(Site site) {
    if (!(site.node() instanceof Node.Project project
            && project.value() instanceof Expression.MapOf map)
        || map.entries().size() < MIN_KEYS
        || map.entries().size() > MAX_KEYS) {
      return Optional.empty();
    }
    Sample first = sample(map.entries().get(0).value(), site.arguments());
    List<String> labels = new ArrayList<>();
    for (Expression.Entry entry : map.entries()) {
      Sample sample = sample(entry.value(), site.arguments());
      if (first == null
          || sample == null
          || !sample.scan().equals(first.scan())
          || sample.direction() != first.direction()
          || !Texts.isWellFormed(entry.key())
          || !Texts.isWellFormed(sample.label())) {
        return Optional.empty();
      }
      labels.add(sample.label());
    }
    List<String> keys = map.entries().stream().map(Expression.Entry::key).toList();
    return Replacement.of(
        1,
        new Node.Project(
            new Expression.LabelSamples(
                requireNonNull(first).scan(), first.direction(), keys, labels)));
  }

  private static @Nullable Sample sample(Expression value, Arguments arguments) {
    List<Node> nodes =
        value instanceof Expression.Subquery subquery ? subquery.plan().nodes() : List.of();
    if (nodes.size() < 2
        || !nodes.stream().skip(2).allMatch(SampleLabels::keepsTheFirst)
        || !(nodes.get(0) instanceof Node.Scan scan)
        || scan.ids() != null) {
      return null;
    } else if (nodes.get(1) instanceof Node.Expand hop) {
      return hop.target() == Entity.EDGE && hop.labels().size() == 1
          ? new Sample(scan, hop.direction(), hop.labels().iterator().next())
          : null;
    }
    return nodes.get(1) instanceof Node.Filter filter
            && filter.condition() instanceof Condition.Test test
            && test.subject().equals(LABEL)
            && test.predicate() instanceof ValuePredicate.Comparison comparison
            && comparison.operator() == ValuePredicate.Operator.EQ
            && arguments.valueOf(comparison.operand()) instanceof String label
        ? new Sample(scan, null, label)
        : null;
  }

  private static boolean keepsTheFirst(Node node) {
    return node instanceof Node.Limit limit && limit.start() == 0 && limit.end() != 0;
  }
}
