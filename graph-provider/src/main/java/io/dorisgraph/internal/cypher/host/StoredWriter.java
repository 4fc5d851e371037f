package io.dorisgraph.internal.cypher.host;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ObjectArrays;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.cypher.graph.GraphWriter;
import io.dorisgraph.internal.cypher.value.CypherElement;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.CypherNode;
import io.dorisgraph.internal.cypher.value.CypherRelationship;
import io.dorisgraph.internal.cypher.value.GremlinValues;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.store.transaction.MatchKey;
import io.dorisgraph.internal.structure.StoredRows;
import io.dorisgraph.internal.structure.Workspace;
import io.dorisgraph.internal.value.Texts;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/** The writes of one query, through TinkerPop's elements. */
final class StoredWriter implements GraphWriter {
  private final Workspace workspace;
  private final StoredElements elements;
  private final Set<Element> deleted = new HashSet<>();

  /** Deleted vertices that still had edges. */
  private final Set<Vertex> waiting = new LinkedHashSet<>();

  /** Those of them that have lost an edge since they were last looked at. */
  private final Set<Vertex> loosened = new LinkedHashSet<>();

  /** A vertex with another label is a new object, and so are its edges. */
  private final Map<Element, Element> replaced = new HashMap<>();

  StoredWriter(Workspace workspace, StoredElements elements) {
    this.workspace = workspace;
    this.elements = elements;
  }

  Element latest(Element element) {
    return replaced.isEmpty() ? element : replaced.getOrDefault(element, element);
  }

  Element existing(Element element) {
    if (!deleted.isEmpty() && deleted.contains(element)) {
      throw new CypherException(
          CypherException.Category.ENTITY_NOT_FOUND,
          "the query has deleted " + Texts.quote(element.id().toString()));
    }
    return latest(element);
  }

  @Override
  public CypherNode createNode(String label, Map<String, Object> properties) {
    settle();
    return elements.node(
        created(
            () ->
                workspace
                    .graph()
                    .addVertex(
                        ObjectArrays.concat(
                            new Object[] {T.label, label}, pairs(properties), Object.class))));
  }

  @Override
  public CypherRelationship createRelationship(
      String type, CypherNode start, CypherNode end, Map<String, Object> properties) {
    return elements.relationship(
        created(() -> vertex(start).addEdge(type, vertex(end), pairs(properties))));
  }

  @Override
  public void setProperty(CypherElement owner, String key, @Nullable Object value) {
    Element element = existing(elements.unwrap(owner));
    if (key.equals(CypherElement.ID_KEY)) {
      throw CypherException.argument("an id cannot be changed");
    } else if (value == null) {
      element.properties(key).forEachRemaining(Property::remove);
    } else {
      var unused =
          checked(
              () ->
                  element instanceof Vertex vertex
                      ? vertex.property(VertexProperty.Cardinality.single, key, stored(value))
                      : element.property(key, stored(value)));
    }
  }

  @Override
  public void setLabel(CypherNode node, String label) {
    checked(() -> StoredRows.relabel(vertex(node), label))
        .forEach(element -> replaced.put(element, element));
  }

  @Override
  public boolean delete(CypherElement given) {
    Element element = elements.unwrap(given);
    if (!deleted.add(element)) {
      return false;
    } else if (element instanceof Vertex vertex && hasEdges(vertex)) {
      waiting.add(vertex);
    } else {
      if (element instanceof Edge edge && !waiting.isEmpty()) {
        Stream.of(edge.outVertex(), edge.inVertex())
            .filter(waiting::contains)
            .forEach(loosened::add);
      }
      element.remove();
    }
    return true;
  }

  /** Removes the deleted vertices that have lost their last edges. It comes before each read. */
  void settle() {
    for (Vertex vertex : loosened) {
      if (!hasEdges(vertex)) {
        waiting.remove(vertex);
        vertex.remove();
      }
    }
    loosened.clear();
  }

  @Override
  public void expectOneNode(String label, List<String> keys) {
    if (!keys.contains(CypherElement.ID_KEY)) {
      workspace.buffer().seek(new MatchKey(Entity.VERTEX, label, List.copyOf(new TreeSet<>(keys))));
    }
  }

  @Override
  public void expectOneRelationship() {
    workspace.buffer().seek(MatchKey.PARALLEL_EDGES);
  }

  @Override
  public void finish() {
    for (Vertex vertex : waiting) {
      if (hasEdges(vertex)) {
        throw new CypherException(
            CypherException.Category.CONSTRAINT,
            "the node "
                + Texts.quote(vertex.id().toString())
                + " still has relationships; delete those too, or use DETACH DELETE");
      }
      vertex.remove();
    }
  }

  /** It may have the id of one that has been deleted. */
  private <E extends Element> E created(Supplier<E> creation) {
    E element = checked(creation);
    deleted.remove(element);
    replaced.remove(element);
    return element;
  }

  private Vertex vertex(CypherNode node) {
    return (Vertex) existing(elements.unwrap(node));
  }

  private static boolean hasEdges(Vertex vertex) {
    try (CloseableIterator<Edge> edges = CloseableIterator.of(vertex.edges(Direction.BOTH))) {
      return edges.hasNext();
    }
  }

  private static Object[] pairs(Map<String, Object> properties) {
    return properties.entrySet().stream()
        .flatMap(
            each ->
                Stream.of(
                    each.getKey().equals(CypherElement.ID_KEY) ? T.id : each.getKey(),
                    stored(each.getValue())))
        .toArray();
  }

  private static Object stored(Object value) {
    return requireNonNull(
        GremlinValues.write(
            value,
            other -> {
              throw CypherException.type("a property holds plain values", other);
            }));
  }

  /** TinkerPop's API refuses a key, a label or an id with exceptions of its own. */
  private static <R> R checked(Supplier<R> write) {
    try {
      return write.get();
    } catch (IllegalArgumentException | UnsupportedOperationException e) {
      throw Stream.of(e.getSuppressed())
          .filter(DorisGraphException.class::isInstance)
          .map(RuntimeException.class::cast)
          .findAny()
          .orElse(CypherException.argument(String.valueOf(e.getMessage())));
    }
  }
}
