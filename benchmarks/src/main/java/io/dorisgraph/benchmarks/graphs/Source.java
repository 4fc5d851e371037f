package io.dorisgraph.benchmarks.graphs;

import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/**
 * A contender's {@code g}.
 *
 * @param idKey the property that holds the dataset's ids, or null if they are the elements' own
 * @param compiles whether it is DorisGraph, which is given a query as people write it. The others
 *     get the form that is fastest on them
 */
public record Source(GraphTraversalSource g, @Nullable String idKey, boolean compiles) {
  GraphTraversal<Vertex, Vertex> vertex(String label, String id) {
    return idKey == null ? g.V(id) : g.V().has(label, idKey, id);
  }

  GraphTraversal<Vertex, Vertex> vertices(String label, List<String> ids) {
    return idKey == null ? g.V(ids.toArray()) : g.V().has(label, idKey, P.within(ids));
  }

  <S> GraphTraversal<S, Object> idOf(GraphTraversal<S, ?> vertex) {
    return idKey == null ? vertex.id() : vertex.values(idKey);
  }

  GraphTraversal<Vertex, Vertex> is(String id) {
    return idKey == null ? __.hasId(id) : __.has(idKey, id);
  }
}
