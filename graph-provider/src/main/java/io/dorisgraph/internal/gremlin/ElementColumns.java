package io.dorisgraph.internal.gremlin;

import com.google.common.collect.Maps;
import io.dorisgraph.internal.gremlin.step.StepKinds;
import io.dorisgraph.internal.gremlin.step.Steps;
import io.dorisgraph.internal.lowering.shape.ElementShape;
import io.dorisgraph.internal.lowering.shape.PropertyMapShape;
import io.dorisgraph.internal.lowering.shape.Shape;
import io.dorisgraph.internal.plan.Expression.PropertyMap;
import io.dorisgraph.internal.plan.Expression.PropertyMap.Style;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.source.GraphSource;
import io.dorisgraph.internal.value.Kind;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;

/**
 * A {@code project()} that takes the place of whole elements or of their maps, so that the engine
 * gives each key as a column.
 *
 * @param tokens the members that stand for an element's id, label and ends, with their usual names
 * @param listed the keys whose values the results hold in lists
 */
record ElementColumns(boolean isProjected, Map<String, String> tokens, Set<String> listed) {
  static final ElementColumns NONE = new ElementColumns(false, Map.of(), Set.of());

  /** With more keys, it is sooner to parse each element's document once. */
  private static final int MAX_KEYS = 64;

  /** Changes the traversal if the key summary names all its keys, and otherwise gives NONE. */
  static ElementColumns project(Traversal.Admin<?, ?> traversal, Shape shape, GraphSource source) {
    List<Step<?, ?>> steps = Steps.of(traversal);
    if (shape instanceof ElementShape element) {
      return project(
          traversal,
          steps.size(),
          element.entity(),
          new PropertyMap(Style.WITH_ENDS, List.of(), true, true),
          source);
    }
    // An edge's elementMap() holds maps, and by(unfold()) takes its lists apart.
    return shape instanceof PropertyMapShape map
            && StepKinds.mapsElements(traversal.getEndStep())
            && (map.element().entity() == Entity.VERTEX || map.definition().style() == Style.LISTS)
        ? project(traversal, steps.size() - 1, map.element().entity(), map.definition(), source)
        : NONE;
  }

  boolean isListed(String key) {
    return listed.contains(key);
  }

  /** Takes the number of steps that give the elements. */
  private static ElementColumns project(
      Traversal.Admin<?, ?> traversal,
      int length,
      Entity entity,
      PropertyMap map,
      GraphSource source) {
    Predicate<String> labels = StepKinds.labelsLeftBy(Steps.of(traversal).subList(0, length));
    List<String> keys =
        map.keys().isEmpty()
            ? source.summary().keys(entity, labels)
            : map.keys().stream().distinct().toList();
    Set<Kind> unfit =
        map.style() == Style.FIRST_MEMBERS ? Set.of(Kind.MULTI, Kind.NULL) : Set.of(Kind.MULTI);
    if ((source.hasOpenSchema() && (map.keys().isEmpty() || map.style() == Style.FIRST_MEMBERS))
        || (keys.isEmpty() && !map.withId())
        || keys.size() > MAX_KEYS
        || keys.stream()
            .anyMatch(
                key ->
                    key.startsWith("~")
                        || !Collections.disjoint(
                            unfit, source.summary().kinds(entity, labels, key)))) {
      return NONE;
    }
    Map<String, Traversal<?, ?>> values = new LinkedHashMap<>();
    if (map.withId()) {
      values.put("~id", __.id());
    }
    if (map.withLabel()) {
      values.put("~label", __.label());
    }
    if (entity == Entity.EDGE && map.style() == Style.WITH_ENDS) {
      values.put("~OUT", __.outV().id());
      values.put("~IN", __.inV().id());
    }
    Map<String, String> tokens = Maps.toMap(values.keySet(), token -> token.substring(1));
    keys.forEach(key -> values.put(key, __.values(key)));
    if (length < traversal.getSteps().size()) {
      traversal.removeStep(length);
    }
    GraphTraversal<?, ?> steps = (GraphTraversal<?, ?>) traversal;
    steps.project(
        values.keySet().iterator().next(), values.keySet().stream().skip(1).toArray(String[]::new));
    values.values().forEach(steps::by);
    return new ElementColumns(
        true,
        tokens,
        entity == Entity.VERTEX && map.style() == Style.LISTS ? Set.copyOf(keys) : Set.of());
  }
}
