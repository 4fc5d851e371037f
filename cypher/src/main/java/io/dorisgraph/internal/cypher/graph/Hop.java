package io.dorisgraph.internal.cypher.graph;

import io.dorisgraph.internal.cypher.value.CypherNode;
import io.dorisgraph.internal.cypher.value.CypherRelationship;
import org.jspecify.annotations.Nullable;

/** Goes through the relationships of one node after another. */
public interface Hop extends AutoCloseable {
  /** Takes the node at which they must end, if there is one. */
  void from(CypherNode near, @Nullable CypherNode far);

  boolean next();

  CypherNode far();

  CypherRelationship relationship();

  /** If not, it need not be closed. */
  default boolean holdsCursors() {
    return false;
  }

  @Override
  default void close() {}
}
