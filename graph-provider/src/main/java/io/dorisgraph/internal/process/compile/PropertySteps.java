package io.dorisgraph.internal.process.compile;

import com.google.common.collect.Iterables;
import io.dorisgraph.internal.process.pipeline.Choices;
import io.dorisgraph.internal.process.pipeline.Elements;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.pipeline.Unfolding;
import io.dorisgraph.internal.process.scalar.PropertyValue;
import io.dorisgraph.internal.process.shape.ConstantShape;
import io.dorisgraph.internal.process.shape.ElementShape;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.PropertyShape;
import io.dorisgraph.internal.process.shape.Scalar;
import io.dorisgraph.internal.process.shape.Shape;
import io.dorisgraph.internal.process.shape.Unsupported;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.ConnectiveStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.NotStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TraversalFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertiesStep;
import org.apache.tinkerpop.gremlin.structure.PropertyType;
import org.apache.tinkerpop.gremlin.structure.T;

/** {@code values} and {@code properties}, and the ids, labels, keys and values of their results. */
final class PropertySteps {
  private static final int MAX_KEYS = 64;

  private PropertySteps() {}

  static void properties(Pipeline pipeline, PropertiesStep<?> step) {
    ElementShape element = ElementShape.require(pipeline.current());
    List<String> keys = keys(pipeline, element, Arrays.asList(step.getPropertyKeys()));
    if (keys.size() > 1) {
      pipeline.detach();
    }
    List<Part> properties = new ArrayList<>();
    for (String key : keys) {
      PropertyValue property = Elements.property(pipeline, element, key);
      boolean onlyTested =
          step.getReturnType() == PropertyType.PROPERTY && keys.size() == 1 && isLastOfFilter(step);
      Scalar value = onlyTested ? Scalar.NULL : property.scalar();
      properties.add(
          new Part(
              step.getReturnType() == PropertyType.VALUE
                  ? value
                  : new PropertyShape(element, Scalar.require(ConstantShape.of(key)), value),
              property.present()));
    }
    Unfolding.parts(pipeline, properties, false);
  }

  /** The keys that a step reads: those given, or else all that there may be. */
  static List<String> keys(Pipeline pipeline, ElementShape element, List<String> given) {
    if (given.isEmpty() && pipeline.context().traits().shared()) {
      throw new Unsupported("it reads all keys, and other programs may have written any");
    }
    List<String> keys =
        given.isEmpty()
            ? pipeline.compilation().keys().keys(element.entity())
            : given.stream().filter(Objects::nonNull).distinct().toList();
    if (keys.size() > MAX_KEYS) {
      throw new Unsupported("it reads more than " + MAX_KEYS + " keys");
    }
    return keys;
  }

  /** What {@code by(key)} gives: an element's value, or a map's member, which may be null. */
  static void value(Pipeline pipeline, String key) {
    Shape input = pipeline.current();
    if (input instanceof ElementShape element) {
      PropertyValue property = Elements.property(pipeline, element, key);
      pipeline.moveTo(Children.keep(pipeline, new Part(property.scalar(), property.present())));
    } else if (CollectionSteps.isMap(input)) {
      List<Part> places =
          Stream.concat(
                  Scopes.inMap(pipeline, input, key).stream(), Stream.of(Part.of(Scalar.NULL)))
              .toList();
      pipeline.moveTo(Choices.firstPresent(pipeline, places).shape());
    } else {
      throw new Unsupported("its by() has a key, and its input is no element or map");
    }
  }

  static void token(Pipeline pipeline, T token) {
    pipeline.moveTo(token(pipeline, pipeline.current(), token));
  }

  static Scalar token(Pipeline pipeline, Shape input, T token) {
    if (token == T.key
        || token == T.value
        || (token == T.label && input instanceof PropertyShape property && property.isOfVertex())) {
      PropertyShape property = PropertyShape.require(input);
      return token == T.value ? property.value() : property.name();
    }
    ElementShape element = ElementShape.require(input);
    return Elements.name(pipeline, element, token == T.id ? element.id() : element.label());
  }

  static void element(Pipeline pipeline) {
    pipeline.moveTo(PropertyShape.require(pipeline.current()).owner());
  }

  /** Whether it is only asked if there is a property, as by {@code has(key)}, and not how many. */
  private static boolean isLastOfFilter(PropertiesStep<?> step) {
    TraversalParent parent = step.getTraversal().getParent();
    return (parent instanceof TraversalFilterStep
            || parent instanceof NotStep
            || parent instanceof ConnectiveStep)
        && Iterables.getLast(
                Iterables.filter(
                    Steps.of(step.getTraversal()),
                    each -> each == step || !Steps.changesNothing(each)))
            == step;
  }
}
