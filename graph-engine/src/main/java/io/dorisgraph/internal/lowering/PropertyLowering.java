package io.dorisgraph.internal.lowering;

import io.dorisgraph.internal.lowering.builder.Conditionals;
import io.dorisgraph.internal.lowering.builder.ElementProperties;
import io.dorisgraph.internal.lowering.builder.RelationBuilder;
import io.dorisgraph.internal.lowering.builder.Unnesting;
import io.dorisgraph.internal.lowering.scalar.PropertyValue;
import io.dorisgraph.internal.lowering.shape.ConstantShape;
import io.dorisgraph.internal.lowering.shape.ElementShape;
import io.dorisgraph.internal.lowering.shape.Part;
import io.dorisgraph.internal.lowering.shape.PropertyShape;
import io.dorisgraph.internal.lowering.shape.Scalar;
import io.dorisgraph.internal.lowering.shape.Shape;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Expression.Token;
import io.dorisgraph.internal.plan.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Properties and their values, and the ids, labels and keys of elements and properties. */
final class PropertyLowering {
  private static final int MAX_KEYS = 64;

  private PropertyLowering() {}

  static void properties(RelationBuilder builder, Node.Properties node) {
    ElementShape element = ElementShape.require(builder.current());
    List<String> keys = keys(builder, element, node.keys(), node.allKeys());
    if (keys.size() > 1) {
      builder.detach();
    }
    List<Part> properties = new ArrayList<>();
    for (String key : keys) {
      PropertyValue property = ElementProperties.property(builder, element, key);
      Scalar value = property.scalar();
      properties.add(
          new Part(
              node.valuesOnly()
                  ? value
                  : new PropertyShape(element, Scalar.require(ConstantShape.of(key)), value),
              property.present()));
    }
    Unnesting.parts(builder, properties, false);
  }

  /** The keys that a node reads: those given, or else all that there may be. */
  static List<String> keys(
      RelationBuilder builder, ElementShape element, List<String> given, boolean all) {
    if (all && builder.source().hasOpenSchema()) {
      throw new Unsupported("it reads all keys, and other programs may have written any");
    } else if (all) {
      builder.statement().noteSchemaUse();
    }
    List<String> keys =
        all ? builder.source().keys(element.entity()) : given.stream().distinct().toList();
    if (keys.size() > MAX_KEYS) {
      throw new Unsupported("it reads more than " + MAX_KEYS + " keys");
    }
    return keys;
  }

  static void value(RelationBuilder builder, Expression.Property wanted) {
    Shape input = builder.current();
    if (input instanceof ElementShape element) {
      PropertyValue property = ElementProperties.property(builder, element, wanted.key());
      builder.moveTo(builder.require(new Part(property.scalar(), property.present())));
    } else if (CollectionLowering.isMap(input)) {
      List<Part> places =
          Stream.concat(
                  Variables.inMap(builder, input, wanted.key()).stream(),
                  Stream.of(Part.of(Scalar.NULL)))
              .toList();
      builder.moveTo(Conditionals.firstPresent(builder, places).shape());
    } else {
      throw new Unsupported("its by() has a key, and its input is no element or map");
    }
  }

  static Scalar token(RelationBuilder builder, Shape input, Token.Name token) {
    if (token == Token.Name.KEY
        || token == Token.Name.VALUE
        || (token == Token.Name.LABEL
            && input instanceof PropertyShape property
            && property.isOfVertex())) {
      PropertyShape property = PropertyShape.require(input);
      return token == Token.Name.VALUE ? property.value() : property.name();
    }
    ElementShape element = ElementShape.require(input);
    return ElementProperties.name(
        builder, element, token == Token.Name.ID ? element.id() : element.label());
  }
}
