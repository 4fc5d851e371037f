package io.dorisgraph.internal.structure;

import com.google.common.collect.ForwardingIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.store.transaction.Buffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;

/**
 * Iterates over a vertex's edges: the committed ones that the transaction has not removed, and
 * those that it has added.
 */
final class IncidentEdges<E> extends ForwardingIterator<E> implements CloseableIterator<E> {
  private final DorisVertex vertex;
  private final Workspace workspace;
  private final Buffer buffer;
  private final List<ElementStream<?>> streams = new ArrayList<>();
  private final Iterator<E> results;

  /** The function is given each edge, and which of its ends the vertex is. */
  IncidentEdges(
      DorisVertex vertex, Direction direction, String[] labels, BiFunction<Edge, Field, E> result) {
    this.vertex = vertex;
    this.workspace = vertex.workspace;
    this.buffer = workspace.buffer();
    Set<String> wanted = wanted(labels);
    List<Iterator<E>> sides = new ArrayList<>();
    if (labels.length == 0 || !wanted.isEmpty()) {
      for (Field end : ends(direction)) {
        sides.add(
            Iterators.transform(
                Iterators.concat(committed(end, wanted), added(end, wanted)),
                edge -> result.apply(edge, end)));
      }
    }
    this.results = Iterators.concat(sides.iterator());
  }

  @Override
  protected Iterator<E> delegate() {
    return results;
  }

  @Override
  public void close() {
    streams.forEach(ElementStream::close);
  }

  static Set<String> wanted(String[] labels) {
    return labels.length == 1 && labels[0] != null
        ? Set.of(labels[0])
        : Stream.of(labels).filter(Objects::nonNull).collect(Collectors.toUnmodifiableSet());
  }

  static List<Field> ends(Direction direction) {
    return switch (direction) {
      case OUT -> List.of(Field.SOURCE_ID);
      case IN -> List.of(Field.TARGET_ID);
      case BOTH -> List.of(Field.SOURCE_ID, Field.TARGET_ID);
    };
  }

  private Iterator<Edge> committed(Field end, Set<String> labels) {
    Change own = buffer.get(Entity.VERTEX, vertex.id());
    if (own != null && own.before() == null) {
      return Collections.emptyIterator();
    }
    Prefetcher.Adjacency known =
        workspace
            .prefetcher()
            .edges(workspace.at(), end, vertex.id(), labels, vertex.prefetchBatch);
    if (known != null) {
      ReadTime then = workspace.readTime(known.edges().moment());
      return Iterators.transform(
          left(known.edges().rows()).iterator(),
          row -> (Edge) DorisElement.of(workspace, row, known.prefetchBatch(), then));
    }
    ReadTime readTime = workspace.readTime();
    ElementStream<Edge> stream =
        new ElementStream<>(
            workspace
                .store()
                .elements()
                .matching(
                    workspace.store().worlds().resolve(workspace.at()),
                    Entity.EDGE,
                    end,
                    List.of(vertex.id()),
                    labels),
            rows ->
                Lists.transform(
                    new ElementBatch(workspace, readTime).all(left(rows)), Edge.class::cast));
    streams.add(stream);
    return stream;
  }

  private List<ElementRow> left(List<ElementRow> edges) {
    if (buffer.writes() == 0) {
      return edges;
    }
    return edges.stream()
        .filter(
            edge -> {
              Change own = buffer.get(Entity.EDGE, edge.id());
              return own == null || own.isUpdate();
            })
        .toList();
  }

  private Iterator<Edge> added(Field end, Set<String> labels) {
    List<EdgeRow> edges = buffer.addedEdges(end, vertex.id());
    if (edges.isEmpty()) {
      return Collections.emptyIterator();
    }
    ElementBatch batch = new ElementBatch(workspace, workspace.readTime());
    return edges.stream()
        .filter(edge -> labels.isEmpty() || labels.contains(edge.label()))
        .map(
            edge ->
                vertex.prefetchBatch.index() != null
                    ? new DorisEdge(workspace, edge, vertex.prefetchBatch)
                    : (Edge) batch.element(edge))
        .toList()
        .iterator();
  }
}
