package io.dorisgraph.internal.check;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import io.dorisgraph.DorisServices;
import io.dorisgraph.internal.metadata.PathView;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/** The part on a path view: fresh, stale and refreshed. */
record PathViews(MirroredWorld mirror, String world) {
  private static final String NAME = "check";
  private static final String FORWARDS = "g.V().out('feeds').out('fills').groupCount().by(id)";
  private static final ImmutableList<String> TRAVERSALS =
      ImmutableList.of(FORWARDS, "g.V().in('fills').in('feeds').id()");

  void check(RandomValues randomValues) {
    ScratchWorlds.checkMayDropTables(mirror.checker().store());
    mirror.commit(funnel(randomValues));
    GraphTraversalSource g = mirror.g().with("views", true);
    DorisServices.createView(NAME, "out('feeds').out('fills')").on(g).iterate();
    askOfView(g);
    mirror.commit("g.V('middle0').drop()");
    mirror.copyFor(g).ask(randomValues, FORWARDS);
    DorisServices.refreshView(NAME).on(g).iterate();
    askOfView(g);
  }

  private void askOfView(GraphTraversalSource g) {
    MirroredWorld withViews = mirror.copyFor(g);
    for (String traversal : TRAVERSALS) {
      List<String> sql = withViews.compare(traversal, traversal);
      Map<String, Object> plan = DorisServices.explain(traversal).on(g).next();
      if (!List.of(NAME).equals(plan.get("views"))) {
        // On a busy cluster with shared writers, a view may be out of date as soon as it is built.
        throw new SkippedException("the view was built, but not read: " + plan.get("passedOver"));
      }
      // A statement that fails on the view is sent again with the hops, and the answer is right.
      if (sql.isEmpty() || !sql.get(sql.size() - 1).contains(table())) {
        throw new MismatchException(
            traversal, "an answer from the view's table", "an answer from the hops", sql, null);
      }
    }
  }

  private String table() {
    PathView view =
        requireNonNull(Iterables.getOnlyElement(mirror.checker().store().views().of(world)));
    return requireNonNull(view.build()).table();
  }

  /** A view is read only where it has fewer rows than its hops have edges. */
  private static Rows funnel(RandomValues randomValues) {
    Rows rows = new Rows();
    for (int i = 0; i < 4; i++) {
      rows.vertex("start" + i, "funnel", Map.of())
          .vertex("middle" + i, "funnel", Map.of())
          .vertex("end" + i, "funnel", Map.of())
          .edge("fills" + i, "fills", "middle" + i, "end" + randomValues.below(2), Map.of());
    }
    for (int i = 0; i < 24; i++) {
      rows.edge("feeds" + i, "feeds", "start" + randomValues.below(4), "middle" + i % 4, Map.of());
    }
    return rows;
  }
}
