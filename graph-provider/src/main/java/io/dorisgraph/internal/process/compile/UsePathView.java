package io.dorisgraph.internal.process.compile;

import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.pipeline.ViewUse;
import io.dorisgraph.internal.process.route.Route;
import io.dorisgraph.internal.process.route.Shortcut;
import io.dorisgraph.internal.process.route.Stretch;
import io.dorisgraph.internal.process.shape.VertexShape;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Join;
import io.dorisgraph.internal.sql.plan.Relation;
import io.dorisgraph.internal.sql.plan.ViewScan;
import io.dorisgraph.internal.store.PathView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;

/**
 * Reads a view in the place of the hops that it holds, forwards or backwards. It looks at steps and
 * not at the plan, where a filter has become one expression for each kind of value.
 *
 * <pre>
 * out('a').has('k', 1).out('b')  ->  Join(rows, view, view.source = id), with the bulks multiplied
 * in('b').has('k', 1).in('a')    ->  Join(rows, view, view.target = id)
 * </pre>
 */
final class UsePathView {
  private record Match(Shortcut shortcut, PathView.Build build, boolean forwards, int legs) {}

  private UsePathView() {}

  /** Compiles the hops from an index on, if a view serves them. Gives how many steps they are. */
  static int compile(Pipeline pipeline, List<Step<?, ?>> steps, int index) {
    if (!(steps.get(index) instanceof VertexStep)
        || pipeline.context().views().isEmpty()
        || !(pipeline.current() instanceof VertexShape from)) {
      return 0;
    }
    Stretch stretch = Stretch.at(steps, index);
    List<Match> matches = new ArrayList<>();
    for (Shortcut shortcut : pipeline.context().views()) {
      for (boolean forwards : List.of(true, false)) {
        match(pipeline, from, stretch, shortcut, forwards).ifPresent(matches::add);
      }
    }
    matches.sort(
        Comparator.comparingInt((Match match) -> -match.legs())
            .thenComparingLong(match -> match.build().rows()));
    if (matches.isEmpty()) {
      return 0;
    }
    Match best = matches.get(0);
    ViewUse use = pipeline.compilation().viewUse();
    use.use(best.shortcut());
    matches.forEach(
        match ->
            use.passOver(match.shortcut(), "another view covers more hops, or has fewer rows"));
    hop(pipeline, from, best);
    int end = stretch.legEnds().get(best.legs() - 1);
    pipeline.label(steps.get(end - 1).getLabels());
    return end - index;
  }

  /** Notes the chains of two hops or more that a view could serve. */
  static void survey(Pipeline pipeline, List<Step<?, ?>> steps) {
    int index = 0;
    while (index < steps.size() && !pipeline.compilation().readsPaths()) {
      Stretch stretch = steps.get(index) instanceof VertexStep ? Stretch.at(steps, index) : null;
      int legs = stretch == null ? 0 : stretch.unnamedLegs();
      if (stretch != null && legs > 1) {
        pipeline.compilation().viewUse().take(stretch.route().between(0, legs));
      }
      index = stretch == null || legs == 0 ? index + 1 : stretch.legEnds().get(legs - 1);
    }
  }

  private static Optional<Match> match(
      Pipeline pipeline, VertexShape from, Stretch stretch, Shortcut shortcut, boolean forwards) {
    Route route = forwards ? shortcut.route() : shortcut.route().reversed();
    if (!route.hopsBegin(stretch.route())) {
      return Optional.empty();
    }
    Optional<String> obstacle = obstacle(pipeline, stretch, route).or(shortcut::obstacle);
    Optional<Match> match =
        Optional.ofNullable(shortcut.view().build())
            .map(build -> new Match(shortcut, build, forwards, route.legs().size()));
    obstacle = obstacle.or(() -> match.flatMap(found -> whyDearer(pipeline, from, found)));
    obstacle.ifPresent(reason -> pipeline.compilation().viewUse().passOver(shortcut, reason));
    return obstacle.isEmpty() ? match : Optional.empty();
  }

  private static Optional<String> obstacle(Pipeline pipeline, Stretch stretch, Route route) {
    if (!route.begins(stretch.route())) {
      return Optional.of("the traversal has other filters on those hops");
    } else if (pipeline.compilation().readsPaths()) {
      return Optional.of("the traversal reads its path, which a view does not hold");
    }
    return route.legs().size() > stretch.unnamedLegs()
        ? Optional.of("a step between its hops has a label")
        : Optional.empty();
  }

  /** The hops read at most their edges. Of the view, known vertices read only their own share. */
  private static Optional<String> whyDearer(Pipeline pipeline, VertexShape from, Match match) {
    PathView.Build build = match.build();
    long ends = match.forwards() ? build.sources() : build.targets();
    long starts =
        Math.min(
            ends,
            pipeline.compilation().knownIds(from.id()).map(List::size).orElse(Integer.MAX_VALUE));
    long rows = starts == ends ? build.rows() : build.rows() / ends * starts;
    return rows <= build.edges()
        ? Optional.empty()
        : Optional.of(
            "it would read about %s rows, and the hops at most %s edges"
                .formatted(rows, build.edges()));
  }

  private static void hop(Pipeline pipeline, VertexShape from, Match match) {
    pipeline.compilation().countHop();
    pipeline.detach();
    pipeline.travelLight();
    Column near = pipeline.columns().next("near", SqlType.TEXT);
    VertexShape far = VertexShape.next(pipeline.columns());
    Column bulk = pipeline.columns().next("bulk", SqlType.INTEGER);
    Relation pairs =
        new ViewScan(match.build().table(), HopSteps.ends(near, far, match.forwards()), bulk, null);
    pipeline.join(
        Join.Type.INNER,
        pairs.where(pipeline.compilation().restriction(near, from.id())),
        Exprs.equal(near, from.id()));
    pipeline.multiplyBulk(bulk);
    pipeline.moveTo(far);
  }
}
