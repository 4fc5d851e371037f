package io.dorisgraph.internal.process.compile;

import io.dorisgraph.internal.process.pipeline.Packing;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.shape.Alternatives;
import io.dorisgraph.internal.process.shape.CollectionShape;
import io.dorisgraph.internal.process.shape.MapShape;
import io.dorisgraph.internal.process.shape.PropertyMapShape;
import io.dorisgraph.internal.process.shape.Shape;
import org.apache.tinkerpop.gremlin.structure.T;

/** Stands in for objects that SQL cannot compare as they are. */
final class Equality {

  private Equality() {}

  /** A shape that is equal in two rows just where the given one is. */
  static Shape standIn(Pipeline pipeline, Shape shape) {
    if (shape instanceof PropertyMapShape map) {
      return map.tokens().contains(T.id)
          ? map.element()
          : new MapShape(PropertyMapSteps.members(pipeline, map));
    } else if (shape instanceof CollectionShape list) {
      return Packing.fingerprint(pipeline, list);
    }
    // Among alternatives a stand-in could be mistaken for another option.
    return shape instanceof Alternatives
        ? shape
        : shape.map(part -> standIn(pipeline, part), value -> value);
  }
}
