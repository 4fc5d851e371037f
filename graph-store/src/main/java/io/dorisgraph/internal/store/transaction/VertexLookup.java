package io.dorisgraph.internal.store.transaction;

import java.util.List;
import java.util.Map;

/**
 * Finds vertices by the values of their properties. Gremlin's equality takes the compiler, which is
 * above the store, so whoever commits passes one in.
 */
public interface VertexLookup {
  /**
   * The ids of the committed vertices of a label, alone or joined with others, that have one of the
   * values under each key.
   */
  List<String> find(String world, String label, Map<String, List<Object>> values);
}
