package io.dorisgraph.internal.plan.rule;

import io.dorisgraph.internal.plan.Condition;
import io.dorisgraph.internal.plan.Node;
import java.util.Optional;

/**
 * Asks whether an element has a key, where its values would be read only to see if there are any.
 * This also works for a key with several values.
 *
 * <pre>
 * SemiJoin({Properties(age)})  ->  SemiJoin({Filter(HasKey(age))})
 * </pre>
 */
final class UseKeyExistence implements Rule {
  @Override
  public Optional<Replacement> apply(Site site) {
    return site.node() instanceof Node.Properties properties
            && properties.keys().size() == 1
            && site.onlyTested()
            && site.following().isEmpty()
        ? Replacement.of(1, new Node.Filter(new Condition.HasKey(properties.keys().get(0), true)))
        : Optional.empty();
  }
}
