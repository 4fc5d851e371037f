package io.dorisgraph.internal.services;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.cancel.Interrupts;
import io.dorisgraph.internal.graphindex.Cell;
import io.dorisgraph.internal.graphindex.Dictionary;
import io.dorisgraph.internal.graphindex.EdgeTable;
import io.dorisgraph.internal.graphindex.IndexPart;
import io.dorisgraph.internal.graphindex.PropertyColumn;
import io.dorisgraph.internal.graphindex.Slice;
import io.dorisgraph.internal.graphindex.Snapshot;
import io.dorisgraph.internal.graphindex.VertexTable;
import io.dorisgraph.internal.value.Texts;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.jspecify.annotations.Nullable;

/**
 * The edges that a search for paths may follow, and the two ways to read them.
 *
 * @param weight the key of their costs, without which an edge is not followed
 */
record PathEdges(Optional<List<String>> labels, Direction direction, Optional<String> weight) {
  private static final int IDS_PER_STATEMENT = 5_000;

  /** Adds the hops from some vertices, over the edges that have them at one end. */
  private interface Reader {
    void read(Set<String> vertices, Direction near, ListMultimap<String, PathSearch.Hop> hops);
  }

  /** What {@link #in(Snapshot)} reads, and the rows of the paths' vertices. */
  Set<IndexPart> parts() {
    Set<IndexPart> parts = new HashSet<>(List.of(IndexPart.VERTICES, IndexPart.VERTICES.rows()));
    for (IndexPart table : IndexPart.edges(labels.orElse(List.of()))) {
      Collections.addAll(parts, table, weight.map(table::column).orElse(table));
    }
    return parts;
  }

  /** As Gremlin that compiles to SQL, so the caller's strategies hold. */
  PathSearch.Edges in(GraphTraversalSource g) {
    return with(
        (vertices, near, hops) ->
            Iterables.partition(vertices, IDS_PER_STATEMENT)
                .forEach(some -> query(g.with("executor", "sql"), some, near, hops)));
  }

  PathSearch.Edges in(Snapshot snapshot) {
    Collection<EdgeTable> tables =
        labels.filter(List::isEmpty).isPresent()
            ? List.of()
            : snapshot.edges(Set.copyOf(labels.orElse(List.of())));
    return with(
        (vertices, near, hops) ->
            tables.forEach(
                table ->
                    vertices.forEach(
                        id -> look(snapshot.vertices(), table, id, near, hops.get(id)))));
  }

  private PathSearch.Edges with(Reader reader) {
    return (vertices, forwards) -> {
      ListMultimap<String, PathSearch.Hop> hops = ArrayListMultimap.create();
      for (Direction near :
          direction == Direction.BOTH
              ? List.of(Direction.OUT, Direction.IN)
              : List.of(forwards ? direction : direction.opposite())) {
        reader.read(vertices, near, hops);
      }
      return hops;
    };
  }

  private void query(
      GraphTraversalSource g,
      List<String> vertices,
      Direction near,
      ListMultimap<String, PathSearch.Hop> hops) {
    GraphTraversal<Edge, Edge> edges = g.E().filter(__.toV(near).hasId(P.within(vertices)));
    labels.ifPresent(wanted -> edges.hasLabel(P.within(wanted)));
    weight.ifPresent(edges::has);
    edges
        .project("near", "far", "cost")
        .by(__.toV(near).id())
        .by(__.toV(near.opposite()).id())
        .by(weight.<Traversal<?, ?>>map(__::values).orElse(__.constant(1)))
        .forEachRemaining(
            edge -> {
              if (edge.get("near") instanceof String from && edge.get("far") instanceof String to) {
                hops.put(from, new PathSearch.Hop(to, cost(edge.get("cost"), from)));
              }
            });
  }

  private void look(
      VertexTable vertices, EdgeTable table, String id, Direction near, List<PathSearch.Hop> hops) {
    Interrupts.check();
    int vertex = vertices.find(id);
    Slice slice = new Slice();
    if (vertex != Dictionary.NONE) {
      (near == Direction.OUT ? table.out() : table.in()).read(vertex, slice);
    }
    PropertyColumn costs = weight.map(table::column).orElse(null);
    for (int i = slice.from; i < slice.to; i++) {
      Object cell = costs == null ? 1 : costs.get(slice.edge(i));
      if (cell != Cell.MISSING) {
        hops.add(
            new PathSearch.Hop(
                vertices.id(slice.vertices[i]),
                cost(
                    cell == Cell.NULL
                        ? null
                        : cell == Cell.IN_ROW ? "a value that is no number" : cell,
                    id)));
      }
    }
  }

  private double cost(@Nullable Object value, String vertex) {
    if (value instanceof Number number && number.doubleValue() >= 0) {
      return number.doubleValue();
    }
    throw new DorisGraphException(
        ErrorCode.INVALID_ARGUMENT,
        "an edge at the vertex %s has %s as its %s; a weight must be a number from 0"
            .formatted(
                Texts.quote(vertex),
                Texts.quote(String.valueOf(value)),
                Texts.quote(weight.orElseThrow())));
  }
}
