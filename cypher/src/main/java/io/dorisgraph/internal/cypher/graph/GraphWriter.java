package io.dorisgraph.internal.cypher.graph;

import io.dorisgraph.internal.cypher.value.CypherElement;
import io.dorisgraph.internal.cypher.value.CypherNode;
import io.dorisgraph.internal.cypher.value.CypherRelationship;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The writes of a query, in its transaction. */
public interface GraphWriter {
  /** Takes Gremlin's label. The key {@link CypherElement#ID_KEY} may give the id. */
  CypherNode createNode(String label, Map<String, Object> properties);

  CypherRelationship createRelationship(
      String type, CypherNode start, CypherNode end, Map<String, Object> properties);

  /** Null removes the key. */
  void setProperty(CypherElement element, String key, @Nullable Object value);

  void setLabel(CypherNode node, String label);

  /**
   * False if it had been deleted before. A node goes once it has no relationships, which must be
   * before {@link #finish}.
   */
  boolean delete(CypherElement element);

  /**
   * Says that two transactions which add vertices with equal values under these keys must not both
   * commit.
   */
  void expectOneNode(String label, List<String> keys);

  /** The same for edges of one label between two vertices. */
  void expectOneRelationship();

  void finish();
}
