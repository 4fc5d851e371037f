package io.dorisgraph.internal.lowering;

import io.dorisgraph.internal.lowering.builder.Packing;
import io.dorisgraph.internal.lowering.builder.RelationBuilder;
import io.dorisgraph.internal.lowering.shape.Alternatives;
import io.dorisgraph.internal.lowering.shape.CollectionShape;
import io.dorisgraph.internal.lowering.shape.MapShape;
import io.dorisgraph.internal.lowering.shape.PropertyMapShape;
import io.dorisgraph.internal.lowering.shape.Shape;

/** Stands in for objects that SQL cannot compare as they are. */
final class Equality {

  private Equality() {}

  /** A shape that is equal in two rows just where the given one is. */
  static Shape standIn(RelationBuilder builder, Shape shape) {
    if (shape instanceof PropertyMapShape map) {
      return map.definition().withId()
          ? map.element()
          : new MapShape(PropertyMapLowering.members(builder, map));
    } else if (shape instanceof CollectionShape list) {
      return Packing.fingerprint(builder, list);
    }
    // Among alternatives a stand-in could be mistaken for another option.
    return shape instanceof Alternatives
        ? shape
        : shape.map(part -> standIn(builder, part), value -> value);
  }
}
