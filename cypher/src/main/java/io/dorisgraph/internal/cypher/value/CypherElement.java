package io.dorisgraph.internal.cypher.value;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A node or a relationship. Two are equal if they are the same one. */
public interface CypherElement {
  /** The key that stands for the id in a pattern, or after a dot. */
  String ID_KEY = "~id";

  String id();

  /** As Gremlin has it. See {@link Labels} for a node's. */
  String label();

  @Nullable Object property(String key);

  Map<String, @Nullable Object> properties();
}
