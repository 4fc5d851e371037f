package io.dorisgraph.internal.services;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.structure.Workspace;
import io.dorisgraph.internal.value.Ids;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ImmutablePath;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.util.TraverserSet;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.service.Service;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.apache.tinkerpop.gremlin.structure.util.reference.ReferenceVertex;
import org.jspecify.annotations.Nullable;

/**
 * {@code g.V('a').call('dorisgraph.shortestPath', [to: 'b'])}: a path of vertices for each start.
 */
final class ShortestPathService extends StatelessService<Object, Object> {
  private static final int STARTS_AT_ONCE = 1_000;
  private static final int IDS_PER_STATEMENT = 5_000;

  ShortestPathService() {
    super(
        "dorisgraph.shortestPath",
        Service.Type.Barrier,
        ImmutableMap.of(
            "to", "The vertex to reach, or its id.",
            "labels", "A label or a list of them; by default, edges of any label are followed.",
            "direction", "OUT, the default; IN; or BOTH.",
            "maxHops", "The most edges that a path may have.",
            "weight",
                "The key of each edge's cost. An edge without it is not followed. By default each costs 1."));
  }

  @Override
  public int getMaxBarrierSize() {
    return STARTS_AT_ONCE;
  }

  @Override
  @SuppressWarnings("rawtypes")
  public CloseableIterator<Object> execute(
      ServiceCallContext context, TraverserSet<Object> starts, Map given) {
    Parameters parameters = Parameters.of(this, given);
    String target = parameters.required("to", "a vertex or its id", ShortestPathService::id);
    int maxHops =
        parameters
            .optional("maxHops", "a whole number from 0", Parameters::count)
            .orElse(Integer.MAX_VALUE);
    GraphTraversalSource g = source(context).with("pushdown", true);
    Edges edges =
        new Edges(
            g,
            parameters.optional("labels", "a label or a list of labels", Parameters::texts),
            parameters
                .optional("direction", "OUT, IN or BOTH", ShortestPathService::direction)
                .orElse(Direction.OUT),
            parameters.optional("weight", "the key of a property", Parameters::text));
    Set<String> sources = starts.stream().map(this::startId).collect(ImmutableSet.toImmutableSet());
    Map<String, List<String>> paths = new PathSearch(sources, target).run(edges, maxHops);

    Workspace workspace = Workspace.of(g.getGraph());
    Object[] ids = paths.values().stream().flatMap(List::stream).distinct().toArray();
    Map<Object, Vertex> vertices =
        ids.length == 0
            ? Map.of()
            : Maps.uniqueIndex(workspace.elements(Vertex.class, ids), Vertex::id);
    List<Object> results = new ArrayList<>();
    for (Traverser.Admin<Object> start : starts) {
      var path = ImmutablePath.make();
      for (String id : paths.getOrDefault(startId(start), List.of())) {
        // Another program may have written an edge without its ends.
        path = path.extend(requireNonNullElse(vertices.get(id), new ReferenceVertex(id)), Set.of());
      }
      if (!path.isEmpty()) {
        results.add(context.split(start, path));
      }
    }
    return CloseableIterator.of(results.iterator());
  }

  /**
   * The edges that a search may follow. They are read as Gremlin, so the caller's strategies hold.
   */
  private record Edges(
      GraphTraversalSource g,
      Optional<List<String>> labels,
      Direction direction,
      Optional<String> weight)
      implements PathSearch.Edges {

    @Override
    public ListMultimap<String, PathSearch.Hop> at(Set<String> vertices, boolean forwards) {
      ListMultimap<String, PathSearch.Hop> hops = ArrayListMultimap.create();
      List<Direction> ends =
          direction == Direction.BOTH
              ? List.of(Direction.OUT, Direction.IN)
              : List.of(forwards ? direction : direction.opposite());
      for (List<String> some : Iterables.partition(vertices, IDS_PER_STATEMENT)) {
        ends.forEach(near -> read(some, near, hops));
      }
      return hops;
    }

    private void read(
        List<String> vertices, Direction near, ListMultimap<String, PathSearch.Hop> hops) {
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
                if (edge.get("near") instanceof String from
                    && edge.get("far") instanceof String to) {
                  hops.put(from, new PathSearch.Hop(to, cost(edge.get("cost"), from)));
                }
              });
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

  private String startId(Traverser.Admin<Object> start) {
    if (start.get() instanceof Vertex vertex) {
      return vertex.id().toString();
    }
    throw new DorisGraphException(
        ErrorCode.INVALID_ARGUMENT,
        getName() + " starts from vertices, not from " + Texts.quote(String.valueOf(start.get())));
  }

  private static @Nullable String id(Object value) {
    Object id = value instanceof Vertex vertex ? vertex.id() : value;
    return Ids.isAllowed(id) ? id.toString() : null;
  }

  private static @Nullable Direction direction(Object value) {
    return Enums.getIfPresent(Direction.class, Ascii.toUpperCase(value.toString())).orNull();
  }
}
