package io.dorisgraph.benchmarks.graphs;

import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/**
 * A contender's {@code g}.
 *
 * @param idKey the property that holds the dataset's ids, or null if they are the elements' own
 */
public record Source(GraphTraversalSource g, @Nullable String idKey) {
  /** The property in which a peer that makes its own ids keeps the dataset's. */
  public static final String ID_KEY = "uid";

  GraphTraversal<Vertex, Vertex> vertex(String label, String id) {
    return idKey == null ? g.V(id) : g.V().has(label, idKey, id);
  }

  GraphTraversal<Vertex, Vertex> vertices(String label, List<String> ids) {
    return idKey == null ? g.V(ids.toArray()) : g.V().has(label, idKey, P.within(ids));
  }

  <S> GraphTraversal<S, Object> idOf(GraphTraversal<S, ?> vertex) {
    return idKey == null ? vertex.id() : vertex.values(idKey);
  }

  /** Adds the modulator that takes a vertex's id. */
  <S, E> GraphTraversal<S, E> byId(GraphTraversal<S, E> traversal) {
    return idKey == null ? traversal.by(T.id) : traversal.by(idKey);
  }

  GraphTraversal<Vertex, Vertex> is(String id) {
    return idKey == null ? __.hasId(id) : __.has(idKey, id);
  }
}
