package io.dorisgraph.internal.cypher.host;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.internal.cypher.graph.Hop;
import io.dorisgraph.internal.cypher.value.CypherNode;
import io.dorisgraph.internal.cypher.value.CypherRelationship;
import io.dorisgraph.internal.plan.Direction;
import java.util.Collections;
import java.util.Iterator;
import java.util.Set;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/** Goes through a vertex's edges that lead out, and then those that lead in. */
final class StoredHop implements Hop {
  private final StoredElements elements;
  private final Direction direction;
  private final String[] types;
  private Iterator<Edge> edges = Collections.emptyIterator();
  private @Nullable Vertex near;
  private @Nullable String farId;
  private @Nullable Edge edge;
  private boolean isOutwards;

  StoredHop(StoredElements elements, Direction direction, Set<String> types) {
    this.elements = elements;
    this.direction = direction;
    this.types = types.toArray(String[]::new);
  }

  @Override
  public void from(CypherNode start, @Nullable CypherNode end) {
    near = (Vertex) elements.unwrap(start);
    farId = end == null ? null : end.id();
    open(direction != Direction.IN);
  }

  @Override
  public boolean next() {
    while (edges.hasNext()) {
      edge = edges.next();
      Object far = farVertex().id();
      if ((farId == null || farId.equals(far))
          && (isOutwards || direction == Direction.IN || !far.equals(requireNonNull(near).id()))) {
        return true;
      }
    }
    if (isOutwards && direction == Direction.BOTH) {
      open(false);
      return next();
    }
    return false;
  }

  @Override
  public CypherNode far() {
    return elements.node(farVertex());
  }

  @Override
  public CypherRelationship relationship() {
    return elements.relationship(requireNonNull(edge));
  }

  @Override
  public boolean holdsCursors() {
    return true;
  }

  @Override
  public void close() {
    CloseableIterator.closeIterator(edges);
  }

  private void open(boolean outwards) {
    close();
    isOutwards = outwards;
    edges =
        requireNonNull(near)
            .edges(
                outwards
                    ? org.apache.tinkerpop.gremlin.structure.Direction.OUT
                    : org.apache.tinkerpop.gremlin.structure.Direction.IN,
                types);
  }

  private Vertex farVertex() {
    return isOutwards ? requireNonNull(edge).inVertex() : requireNonNull(edge).outVertex();
  }
}
