package io.dorisgraph.internal.process.route;

import io.dorisgraph.internal.language.GremlinText;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.NotStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TraversalFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertiesStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/**
 * A filter on one element.
 *
 * @param text the step, spelled in one way of several that mean the same
 * @param key the property that it reads, or null if it reads the label or the id
 */
public record Condition(String text, @Nullable String key) {
  /** The conditions of a step, if it is no more than that. */
  static Optional<List<Condition>> of(Step<?, ?> step) {
    if (step instanceof HasStep<?> has) {
      List<Condition> all =
          has.getHasContainers().stream().flatMap(each -> of(each).stream()).toList();
      return all.size() == has.getHasContainers().size() ? Optional.of(all) : Optional.empty();
    } else if (step instanceof TraversalFilterStep<?> filter) {
      return presence("has", filter.getFilterTraversal());
    }
    return step instanceof NotStep<?> not
        ? presence("hasNot", not.getLocalChildren().get(0))
        : Optional.empty();
  }

  private static Optional<Condition> of(HasContainer has) {
    String key = has.getKey();
    if (T.label.getAccessor().equals(key) || T.id.getAccessor().equals(key)) {
      return GremlinText.call(
              key.equals(T.id.getAccessor()) ? "hasId" : "hasLabel",
              Collections.singletonList(test(has)))
          .map(text -> new Condition(text, null));
    }
    return key == null || Graph.Hidden.isHidden(key)
        ? Optional.empty()
        : GremlinText.call("has", Arrays.asList(key, test(has)))
            .map(text -> new Condition(text, key));
  }

  private static @Nullable Object test(HasContainer has) {
    return has.getPredicate() != null
            && has.getBiPredicate() == Compare.eq
            && has.getValue() != null
        ? has.getValue()
        : has.getPredicate();
  }

  private static Optional<List<Condition>> presence(String name, Traversal.Admin<?, ?> child) {
    return child.getSteps().size() == 1
            && child.getStartStep() instanceof PropertiesStep<?> properties
            && properties.getPropertyKeys().length == 1
            && properties.getPropertyKeys()[0] != null
        ? GremlinText.call(name, List.of(properties.getPropertyKeys()))
            .map(text -> List.of(new Condition(text, properties.getPropertyKeys()[0])))
        : Optional.empty();
  }
}
