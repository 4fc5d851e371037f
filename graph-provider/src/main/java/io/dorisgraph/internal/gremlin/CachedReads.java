package io.dorisgraph.internal.gremlin;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.gremlin.step.StepKinds;
import io.dorisgraph.internal.gremlin.step.StepText;
import io.dorisgraph.internal.gremlin.step.Steps;
import io.dorisgraph.internal.gremlin.translate.Translator;
import io.dorisgraph.internal.plan.Condition;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.GraphQuery;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Plan;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.structure.CacheWalk;
import io.dorisgraph.internal.structure.PinnedRows;
import io.dorisgraph.internal.structure.Workspace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a small traversal from known ids is to run in the JVM, on the caches. It walks
 * the ids that the plan could reach, so the steps themselves then find all that they ask for.
 *
 * <p>Nodes whose answer hangs on an order that Gremlin leaves open, such as a limit, are never
 * taken: their answer must not change when the caches become warm.
 */
record CachedReads(CacheWalk cache) {
  private static final int MAX_IDS = 20;
  private static final int MAX_HOPS = 2;
  private static final Node COUNT = new Node.Aggregate(Node.Aggregate.Function.COUNT);
  private static final Node DISTINCT = new Node.Distinct(List.of(Expression.CURRENT));

  /** The elements at which traversers may be. Values, maps and the like are at none. */
  private record Frontier(Collection<String> reached, List<EdgeRow> edges, int hops) {
    /** Those of a last hop, which are the most, are often never asked for. */
    Set<String> vertices() {
      return new HashSet<>(reached);
    }

    Frontier ofValues() {
      return new Frontier(List.of(), List.of(), hops);
    }
  }

  /** All that the traversal reads, if it is held or has now been fetched. */
  static Optional<PinnedRows> gather(
      Traversal.Admin<?, ?> root, Workspace workspace, boolean mayFetch) {
    int given = StepKinds.idCount(root.getStartStep());
    if (given == 0 || given > MAX_IDS) {
      return Optional.empty();
    }
    GraphQuery query =
        Translator.translate(root, Steps.of(root).subList(0, StepKinds.epilogueStart(root)));
    List<String> ids = startIds(query);
    if (ids.isEmpty()) {
      return Optional.empty();
    }
    Plan plan = query.plan().slice(1, query.plan().nodes().size());
    // Without any id, the walk only tells whether the nodes are of the right kinds.
    return new CachedReads(workspace.cacheWalk()).serves(plan, List.of())
        ? workspace.gather(
            () -> StepText.of(Steps.of(root)),
            mayFetch,
            cache -> new CachedReads(cache).serves(plan, ids))
        : Optional.empty();
  }

  private static List<String> startIds(GraphQuery query) {
    return query.plan().nodes().get(0) instanceof Node.Scan scan
            && scan.entity() == Entity.VERTEX
            && scan.ids() != null
            && query.arguments().valueOf(scan.ids()) instanceof List<?> ids
        ? Lists.transform(ids, String.class::cast)
        : List.of();
  }

  private boolean serves(Plan plan, List<String> ids) {
    return cache.hasVertices(ids) && holdsProperties(follow(plan, new Frontier(ids, List.of(), 0)));
  }

  /** Serializers ask each element that is returned for its properties. */
  private boolean holdsProperties(@Nullable Frontier frontier) {
    return frontier != null && cache.hasVertices(frontier.vertices());
  }

  /** Where the plan leads, or null if the caches cannot serve it. */
  private @Nullable Frontier follow(Plan plan, Frontier start) {
    Frontier frontier = start;
    for (Node node : plan.nodes()) {
      frontier = frontier == null ? null : follow(node, frontier);
    }
    return frontier;
  }

  private @Nullable Frontier follow(Node node, Frontier frontier) {
    if (node instanceof Node.Expand hop) {
      return frontier.hops() < MAX_HOPS ? expand(hop, frontier) : null;
    } else if (node instanceof Node.Endpoint) {
      Set<String> ends = new HashSet<>();
      frontier
          .edges()
          .forEach(edge -> Collections.addAll(ends, edge.source().id(), edge.target().id()));
      return new Frontier(ends, List.of(), frontier.hops());
    }
    return servesInPlace(node, frontier)
        ? frontier
        : servesValues(node, frontier) ? frontier.ofValues() : null;
  }

  /** Whether it is a node that keeps some of its traversers, and the caches hold what it reads. */
  private boolean servesInPlace(Node node, Frontier frontier) {
    if (node instanceof Node.SemiJoin join) {
      return follow(join.plan(), frontier) != null;
    } else if (node instanceof Node.AntiJoin join) {
      return follow(join.plan(), frontier) != null;
    } else if (node instanceof Node.Filter filter
        && filter.condition() instanceof Condition.Exists exists) {
      return exists.plans().stream().allMatch(plan -> follow(plan, frontier) != null);
    } else if (node instanceof Node.Filter filter
        && filter.condition() instanceof Condition.Test test) {
      return !(test.subject() instanceof Expression.Property) || holdsProperties(frontier);
    }
    return node instanceof Node.Bind || DISTINCT.equals(node);
  }

  /** The same for a node that makes values of its traversers. */
  private boolean servesValues(Node node, Frontier frontier) {
    Expression value = node instanceof Node.Project project ? project.value() : null;
    if (node instanceof Node.GroupCount count) {
      return holdsProperties(frontier) && serves(count.key(), frontier);
    } else if (value instanceof Expression.MapOf map) {
      return holdsProperties(frontier)
          && map.entries().stream().allMatch(entry -> serves(entry.value(), frontier));
    } else if (node instanceof Node.Properties || value instanceof Expression.PropertyMap) {
      return holdsProperties(frontier);
    }
    return node.equals(COUNT) || value instanceof Expression.Token;
  }

  /** Only a count makes one certain result of a hop's many. */
  private boolean serves(Expression value, Frontier frontier) {
    return !(value instanceof Expression.Subquery subquery)
        || (COUNT.equals(Iterables.getLast(subquery.plan().nodes(), null))
            && follow(subquery.plan(), frontier) != null);
  }

  private @Nullable Frontier expand(Node.Expand hop, Frontier frontier) {
    List<EdgeRow> edges = new ArrayList<>();
    List<String> reached = new ArrayList<>();
    boolean held =
        cache.forEachEdge(
            frontier.vertices(),
            Direction.valueOf(hop.direction().name()),
            hop.labels().toArray(String[]::new),
            (edge, far) -> {
              if (hop.target() == Entity.EDGE) {
                edges.add(edge);
              } else {
                reached.add(far);
              }
            });
    return held ? new Frontier(reached, edges, frontier.hops() + 1) : null;
  }
}
