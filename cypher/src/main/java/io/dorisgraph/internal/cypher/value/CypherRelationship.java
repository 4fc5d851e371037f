package io.dorisgraph.internal.cypher.value;

/** An edge. */
public interface CypherRelationship extends CypherElement {
  CypherNode start();

  CypherNode end();

  default CypherNode other(CypherNode one) {
    return start().equals(one) ? end() : start();
  }
}
