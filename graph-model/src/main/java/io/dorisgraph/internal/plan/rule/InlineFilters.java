package io.dorisgraph.internal.plan.rule;

import io.dorisgraph.internal.plan.Condition;
import io.dorisgraph.internal.plan.Node;
import java.util.Optional;

/**
 * Applies filters to the rows themselves, and not through a join. A join among them then costs one
 * join and not two.
 *
 * <pre>
 * SemiJoin({Filter(a), AntiJoin(b)})  ->  Filter(a), AntiJoin(b)
 * AntiJoin({Filter(HasKey(age))})     ->  Filter(HasKey(age, not wanted))
 * </pre>
 */
final class InlineFilters implements Rule {
  @Override
  public Optional<Replacement> apply(Site site) {
    if (site.node() instanceof Node.SemiJoin join
        && join.plan().nodes().stream().allMatch(InlineFilters::onlyFilters)) {
      return Optional.of(new Replacement(1, join.plan().nodes()));
    }
    return site.node() instanceof Node.AntiJoin join
            && join.plan().nodes().size() == 1
            && join.plan().nodes().get(0) instanceof Node.Filter filter
            && filter.condition() instanceof Condition.HasKey has
        ? Replacement.of(1, new Node.Filter(new Condition.HasKey(has.key(), !has.wanted())))
        : Optional.empty();
  }

  static boolean onlyFilters(Node node) {
    return node instanceof Node.Filter
        || node instanceof Node.SemiJoin
        || node instanceof Node.AntiJoin;
  }
}
