package io.dorisgraph.internal.views;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.language.Scripts;
import io.dorisgraph.internal.process.Options;
import io.dorisgraph.internal.process.Paths;
import io.dorisgraph.internal.process.compile.Compiler;
import io.dorisgraph.internal.process.pipeline.Context;
import io.dorisgraph.internal.process.route.Route;
import io.dorisgraph.internal.sql.plan.Query;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.structure.Workspace;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Direction;

/** Asks a world how large the view of a route would be, and gives the query that fills it. */
record Survey(Workspace workspace, Route route) {
  private static final int SAMPLE = 100;
  private static final String SOURCE = "source";

  /**
   * The size of a view.
   *
   * @param rows exact for up to {@link #SAMPLE} sources, and otherwise scaled up from so many
   * @param edges how many the hops would read instead
   */
  record Estimate(long rows, long edges) {}

  Estimate estimate() {
    long sources = count(sources());
    long sampled =
        count(
            "%s.limit(%s).as('s').%s.as('t').dedup('s', 't')".formatted(sources(), SAMPLE, route));
    long rows =
        sources <= SAMPLE
            ? sampled
            : Math.min((long) ((double) sampled * sources / SAMPLE), paths());
    return new Estimate(
        rows,
        route.legs().stream()
            .mapToLong(leg -> count(edges(leg)) * (leg.direction() == Direction.BOTH ? 2 : 1))
            .sum());
  }

  Query query() {
    Store store = workspace.store();
    if (store.worlds().present(workspace.name()).isFork()) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT, "a fork can have no views; detach it first");
    }
    Context context =
        new Context(
            World.root(workspace.name()),
            workspace.keys(),
            store.traits(store.dialect()),
            true,
            List.of(),
            Context.History.NONE,
            1,
            List.of());
    try {
      return Compiler.pairs(
          Paths.steps(sources() + ".as('" + SOURCE + "')." + route), context, SOURCE);
    } catch (Compiler.Declined declined) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          "the path cannot be a view: SQL cannot do its "
              + declined.culprit()
              + " exactly, because "
              + declined.reason()
              + "; leave that filter to the traversal");
    }
  }

  /** They are taken from the edges, since another program may have written one without its ends. */
  private String sources() {
    Route.Leg first = route.legs().get(0);
    String conditions =
        route.stations().get(0).stream().map(each -> "." + each.text()).sorted().collect(joining());
    return edges(first)
        + "."
        + Ascii.toLowerCase(first.direction().name())
        + "V().dedup()"
        + conditions;
  }

  private long paths() {
    try {
      return count(sources() + "." + route);
    } catch (DorisGraphException e) {
      if (e.code() == ErrorCode.LIMIT_EXCEEDED) {
        return Long.MAX_VALUE;
      }
      throw e;
    }
  }

  private static String edges(Route.Leg leg) {
    return leg.labels().isEmpty() ? "g.E()" : "g.E().hasLabel" + leg.arguments();
  }

  private long count(String traversal) {
    GraphTraversalSource g =
        workspace.graph().traversal().with("views", false).with(Options.UNCOUNTED, true);
    return (Long) Scripts.traversal(traversal + ".count()", g).next();
  }
}
