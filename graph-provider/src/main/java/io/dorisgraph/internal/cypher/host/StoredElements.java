package io.dorisgraph.internal.cypher.host;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import io.dorisgraph.internal.cypher.value.CypherElement;
import io.dorisgraph.internal.cypher.value.CypherNode;
import io.dorisgraph.internal.cypher.value.CypherPath;
import io.dorisgraph.internal.cypher.value.CypherRelationship;
import io.dorisgraph.internal.cypher.value.GremlinValues;
import io.dorisgraph.internal.structure.StoredRows;
import io.dorisgraph.internal.structure.Workspace;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/**
 * Makes Cypher's elements of TinkerPop's, and back. They show what one query has deleted or
 * labelled anew.
 */
final class StoredElements {
  final StoredWriter writer;

  StoredElements(Workspace workspace) {
    this.writer = new StoredWriter(workspace, this);
  }

  CypherNode node(Vertex vertex) {
    return new StoredNode(vertex);
  }

  CypherRelationship relationship(Edge edge) {
    return new StoredRelationship(edge);
  }

  /** Takes an object that cannot be stored. One that is no element or path becomes its text. */
  Object wrap(Object object) {
    if (object instanceof Path path) {
      List<CypherRelationship> edges =
          Streams.stream(Iterables.filter(path, Edge.class)).map(this::relationship).toList();
      return path.size() == 2 * edges.size() + 1 && path.get(0) instanceof Vertex start
          ? CypherPath.from(node(start), edges)
          : requireNonNull(GremlinValues.read(path.objects(), this::wrap));
    }
    return object instanceof Vertex vertex
        ? node(vertex)
        : object instanceof Edge edge ? relationship(edge) : object.toString();
  }

  Element unwrap(CypherElement element) {
    return writer.latest(((Stored) element).element);
  }

  private abstract class Stored implements CypherElement {
    final Element element;

    Stored(Element element) {
      this.element = element;
    }

    @Override
    public String id() {
      return (String) element.id();
    }

    @Override
    public @Nullable Object property(String key) {
      return GremlinValues.read(StoredRows.attributes(writer.existing(element)).get(key));
    }

    @Override
    public Map<String, @Nullable Object> properties() {
      return GremlinValues.read(StoredRows.attributes(writer.existing(element)));
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Stored stored && stored.element.equals(element);
    }

    @Override
    public int hashCode() {
      return element.hashCode();
    }
  }

  private final class StoredNode extends Stored implements CypherNode {
    StoredNode(Vertex vertex) {
      super(vertex);
    }

    @Override
    public String label() {
      return writer.existing(element).label();
    }
  }

  private final class StoredRelationship extends Stored implements CypherRelationship {
    StoredRelationship(Edge edge) {
      super(edge);
    }

    @Override
    public String label() {
      return element.label();
    }

    @Override
    public CypherNode start() {
      return node(((Edge) element).outVertex());
    }

    @Override
    public CypherNode end() {
      return node(((Edge) element).inVertex());
    }
  }
}
