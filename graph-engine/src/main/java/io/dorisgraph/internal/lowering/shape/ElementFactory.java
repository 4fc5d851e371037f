package io.dorisgraph.internal.lowering.shape;

import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.value.Attributes;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** Makes the elements of a result. */
public interface ElementFactory {
  /** Reads the columns of {@link PropertyColumns}. */
  Attributes attributes(@Nullable String plain, @Nullable String exact, @Nullable String vectors);

  Element element(ElementRow row);

  /** A vertex whose properties were not read. */
  Vertex vertex(String id, String label);

  /** The end of an edge that has no row of its own. */
  Vertex missingVertex(String id, String label);
}
