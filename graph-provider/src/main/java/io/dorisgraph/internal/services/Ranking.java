package io.dorisgraph.internal.services;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.gremlin.Strategies;
import io.dorisgraph.internal.layout.WriterPolicy;
import io.dorisgraph.internal.search.Search;
import io.dorisgraph.internal.search.query.Hit;
import io.dorisgraph.internal.search.query.Scope;
import io.dorisgraph.internal.search.query.SearchQuery;
import io.dorisgraph.internal.structure.ElementBatch;
import io.dorisgraph.internal.structure.SearchPreconditions;
import io.dorisgraph.internal.structure.Workspace;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** Turns hits into the vertices that a caller may see, and fuses rankings. */
record Ranking(Search search, WriterPolicy writers, GraphTraversalSource g, Scope scope) {
  /** The constant of reciprocal rank fusion, from Cormack, Clarke and Büttcher (2009). */
  private static final int DAMPING = 60;

  /** How far down each ranking is read for a fusion, unless the limit is higher. */
  private static final int FUSION_DEPTH = 100;

  /** So few vertices are named to Doris, rather than sifted from its hits. */
  private static final int FEW = 5_000;

  record Result(Vertex vertex, double score) {
    Map<String, Object> toMap() {
      return new LinkedHashMap<>(ImmutableMap.of("element", vertex, "score", score));
    }
  }

  List<Result> best(List<SearchQuery> probes, int limit) {
    probes.forEach(
        probe ->
            SearchPreconditions.checkIsCommitted(
                workspace(), probe.index(), scope.equalities().keySet()));
    Scope narrowed = narrowed();
    if (probes.size() == 1) {
      return best(probes.get(0), narrowed, limit);
    }
    Map<Vertex, Double> fused = new HashMap<>();
    for (SearchQuery probe : probes) {
      int rank = 0;
      for (Result result : best(probe, narrowed, Math.max(limit, FUSION_DEPTH))) {
        rank++;
        fused.merge(result.vertex(), 1.0 / (DAMPING + rank), Double::sum);
      }
    }
    return fused.entrySet().stream()
        .map(each -> new Result(each.getKey(), each.getValue()))
        .sorted(
            Comparator.comparingDouble(Result::score)
                .reversed()
                .thenComparing(result -> result.vertex().id().toString()))
        .limit(limit)
        .toList();
  }

  private List<Result> best(SearchQuery probe, Scope among, int limit) {

    if (search.isConclusive() && Strategies.changeNoAnswer(g.getStrategies())) {
      ElementBatch vertices = new ElementBatch(workspace(), workspace().readTime());
      return search.best(probe, among, limit).stream()
          .map(hit -> new Result(vertices.vertex(hit.id(), hit.label()), hit.score()))
          .toList();
    }
    return Hit.overFetch(limit, count -> search.best(probe, among, count), this::lookUp);
  }

  /**
   * The hits that are vertices of the scope. They are read as Gremlin, so the caller's strategies
   * hold.
   */
  private List<Result> lookUp(List<Hit> hits) {
    Map<Object, Vertex> vertices = new HashMap<>();
    for (List<Hit> some : Lists.partition(hits, FEW)) {
      inScope(current().V(some.stream().map(Hit::id).toArray()))
          .forEachRemaining(vertex -> vertices.put(vertex.id(), vertex));
    }
    return hits.stream()
        .flatMap(
            hit ->
                Stream.ofNullable(vertices.get(hit.id()))
                    .map(vertex -> new Result(vertex, hit.score())))
        .toList();
  }

  private Scope narrowed() {
    if (search.isConclusive() || scope.equalities().isEmpty() || scope.ids() != null) {
      return scope;
    }
    List<Object> ids = inScope(current().V()).limit(FEW + 1).id().toList();
    return ids.size() > FEW
        ? scope
        : scope.among(ids.stream().map(Object::toString).collect(Collectors.toSet()));
  }

  private GraphTraversal<Vertex, Vertex> inScope(GraphTraversal<Vertex, Vertex> vertices) {
    if (!scope.labels().isEmpty()) {
      vertices.hasLabel(P.within(scope.labels()));
    }
    scope.equalities().forEach((key, value) -> vertices.has(key, P.eq(value)));
    return vertices;
  }

  /** A cache may be behind other programs, and let a vertex pass that a filter no longer keeps. */
  private GraphTraversalSource current() {
    return writers.logsEveryWrite() ? g : g.with("cache", false);
  }

  private Workspace workspace() {
    return Workspace.of(g.getGraph());
  }
}
