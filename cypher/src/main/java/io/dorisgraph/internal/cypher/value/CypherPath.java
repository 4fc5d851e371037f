package io.dorisgraph.internal.cypher.value;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Nodes, and the relationships between them. */
public record CypherPath(List<CypherNode> nodes, List<CypherRelationship> relationships) {
  public static CypherPath from(CypherNode start, List<CypherRelationship> relationships) {
    List<CypherNode> nodes = new ArrayList<>(relationships.size() + 1);
    nodes.add(start);
    relationships.forEach(next -> nodes.add(next.other(nodes.get(nodes.size() - 1))));
    return new CypherPath(nodes, relationships);
  }

  /** Nodes and relationships in turn. */
  public List<CypherElement> elements() {
    return IntStream.range(0, 2 * nodes.size() - 1)
        .mapToObj(i -> i % 2 == 0 ? nodes.get(i / 2) : relationships.get(i / 2))
        .toList();
  }
}
