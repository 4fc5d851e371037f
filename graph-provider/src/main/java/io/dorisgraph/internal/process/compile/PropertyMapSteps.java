package io.dorisgraph.internal.process.compile;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.process.pipeline.Assumptions;
import io.dorisgraph.internal.process.pipeline.Elements;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.scalar.PropertyValue;
import io.dorisgraph.internal.process.shape.ConstantShape;
import io.dorisgraph.internal.process.shape.EdgeShape;
import io.dorisgraph.internal.process.shape.ElementShape;
import io.dorisgraph.internal.process.shape.EntryShape;
import io.dorisgraph.internal.process.shape.ListShape;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.PropertyMapShape;
import io.dorisgraph.internal.process.shape.Scalar;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.process.shape.VertexShape;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ElementMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertyMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.UnfoldStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.WithOptions;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalProduct;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalUtil;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.PropertyType;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/**
 * {@code valueMap} and {@code elementMap}. SQL returns the element's row, and the map is its
 * reading.
 */
final class PropertyMapSteps {
  private PropertyMapSteps() {}

  static void valueMap(Pipeline pipeline, PropertyMapStep<?, ?> step) {
    Traversal<?, ?> by = step.getValueTraversal();
    boolean unfolds =
        by != null
            && Steps.of(by).stream()
                .filter(each -> !Steps.changesNothing(each))
                .map(Object::getClass)
                .toList()
                .equals(List.of(UnfoldStep.class));
    if (step.getReturnType() != PropertyType.VALUE
        || step.getPropertyTraversal() != null
        || (by != null && !unfolds)) {
      throw new Unsupported(
          "it gives properties, or has a child traversal other than by(unfold())");
    }
    ElementShape element = ElementShape.require(pipeline.current());
    PropertyMapShape.Style asStored =
        element instanceof VertexShape
            ? PropertyMapShape.Style.LISTED
            : PropertyMapShape.Style.PLAIN;
    pipeline.moveTo(
        new PropertyMapShape(
            element,
            keys(step.getPropertyKeys()),
            Sets.filter(
                EnumSet.of(T.id, T.label),
                token ->
                    (step.getIncludedTokens()
                            & (token == T.id ? WithOptions.ids : WithOptions.labels))
                        != 0),
            unfolds ? PropertyMapShape.Style.UNFOLDED : asStored,
            each -> valueMap(each, step.getPropertyKeys(), step.getIncludedTokens(), unfolds)));
  }

  static void elementMap(Pipeline pipeline, ElementMapStep<?, ?> step) {
    pipeline.moveTo(
        new PropertyMapShape(
            ElementShape.require(pipeline.current()),
            keys(step.getPropertyKeys()),
            EnumSet.of(T.id, T.label),
            pipeline.current() instanceof EdgeShape
                ? PropertyMapShape.Style.WITH_ENDS
                : PropertyMapShape.Style.PLAIN,
            element -> elementMap(element, step.getPropertyKeys())));
  }

  /** What the map holds under a key, unless it is limited to others. */
  static Optional<Part> member(Pipeline pipeline, PropertyMapShape map, String key) {
    if (!map.keys().isEmpty() && !map.keys().contains(key)) {
      return Optional.empty();
    }
    PropertyValue property = Elements.property(pipeline, map.element(), key);
    Scalar value = property.scalar();
    if (map.style() == PropertyMapShape.Style.UNFOLDED) {
      value = Assumptions.notNull(pipeline, value);
      if (map.element() instanceof EdgeShape) {
        value = Assumptions.narrow(pipeline, value, CollectionSteps.SINGLE);
      }
    }
    return Optional.of(
        new Part(
            map.style() == PropertyMapShape.Style.LISTED
                ? new ListShape(List.of(Part.of(value)))
                : value,
            property.present()));
  }

  /** What the map holds under keys that are strings. */
  static ImmutableMap<String, Part> members(Pipeline pipeline, PropertyMapShape map) {
    if (!map.tokens().isEmpty()) {
      throw new Unsupported("it compares maps that have a label and no id");
    }
    return properties(pipeline, map);
  }

  static List<Part> entries(Pipeline pipeline, PropertyMapShape map) {
    if (map.style() == PropertyMapShape.Style.WITH_ENDS) {
      throw new Unsupported("it takes the elementMap() of an edge apart");
    }
    List<Part> entries = new ArrayList<>();
    map.tokens()
        .forEach(
            token ->
                entries.add(
                    Part.of(
                        new EntryShape(
                            ConstantShape.of(token),
                            PropertySteps.token(pipeline, map.element(), token)))));
    properties(pipeline, map)
        .forEach(
            (key, value) ->
                entries.add(value.with(new EntryShape(ConstantShape.of(key), value.shape()))));
    return entries;
  }

  private static ImmutableMap<String, Part> properties(Pipeline pipeline, PropertyMapShape map) {
    return Maps.toMap(
        PropertySteps.keys(pipeline, map.element(), map.keys()),
        key -> member(pipeline, map, key).orElseThrow());
  }

  private static List<String> keys(String @Nullable [] keys) {
    if (keys == null || Stream.of(keys).anyMatch(Objects::isNull)) {
      throw new Unsupported("its key is null");
    }
    return List.of(keys);
  }

  private static Map<Object, @Nullable Object> valueMap(
      Element element, String[] keys, int tokens, boolean unfolds) {
    Map<Object, @Nullable Object> map = new LinkedHashMap<>();
    if ((tokens & WithOptions.ids) != 0) {
      map.put(T.id, element.id());
    }
    if ((tokens & WithOptions.labels) != 0) {
      map.put(T.label, element.label());
    }
    Map<String, List<@Nullable Object>> values = new LinkedHashMap<>();
    element
        .properties(keys)
        .forEachRemaining(
            property ->
                values
                    .computeIfAbsent(property.key(), key -> new ArrayList<>())
                    .add(property.value()));
    values.forEach((key, all) -> map.put(key, element instanceof Vertex ? all : all.get(0)));
    if (unfolds) {
      map.replaceAll((key, value) -> firstMember(value));
      map.values().removeIf(Objects::isNull);
    }
    return map;
  }

  /** An edge's values are in no list, so what unfolds there is the value itself. */
  private static @Nullable Object firstMember(@Nullable Object value) {
    if (value instanceof List<?> members) {
      return members.isEmpty() ? null : members.get(0);
    } else if (value instanceof String || value instanceof Number) {
      return value;
    }
    TraversalProduct first = TraversalUtil.produce(value, __.unfold().asAdmin());
    return first.isProductive() ? first.get() : null;
  }

  private static Map<Object, @Nullable Object> elementMap(Element element, String[] keys) {
    Map<Object, @Nullable Object> map = reference(element);
    if (element instanceof Edge edge) {
      map.put(Direction.IN, reference(edge.inVertex()));
      map.put(Direction.OUT, reference(edge.outVertex()));
    }
    element
        .properties(keys)
        .forEachRemaining(property -> map.put(property.key(), property.value()));
    return map;
  }

  private static Map<Object, @Nullable Object> reference(Element element) {
    Map<Object, @Nullable Object> map = new LinkedHashMap<>();
    map.put(T.id, element.id());
    map.put(T.label, element.label());
    return map;
  }
}
