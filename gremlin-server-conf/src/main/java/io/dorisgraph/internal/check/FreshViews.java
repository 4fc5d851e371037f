package io.dorisgraph.internal.check;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.layout.EngineFeature;
import io.dorisgraph.internal.metadata.PathView;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.internal.structure.Workspace;
import io.dorisgraph.internal.views.Views;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The users' views that were fresh before the check. With shared writers on Doris, a write to any
 * world makes them all stale, and their traversals would stay slower for it.
 */
record FreshViews(Store store, Views views, List<PathView> before) {
  private static final Logger LOG = LoggerFactory.getLogger(FreshViews.class);

  record Outcome(int refreshed, int stale) {}

  static FreshViews of(DorisGraph graph) {
    Store store = Database.of(graph).store();
    Views views = new Views(store, Database.of(graph).viewTracker(), Workspace.of(graph));
    return new FreshViews(
        store,
        views,
        store.has(EngineFeature.MULTI_PROCESS) && !store.writers().logsEveryWrite()
            ? store.views().all().stream().filter(view -> views.whyStale(view).isEmpty()).toList()
            : List.of());
  }

  Outcome restore() {
    int refreshed = 0;
    int stale = 0;
    for (PathView old : before) {
      try {
        // Another process may have refreshed or dropped it meanwhile.
        for (PathView view : views.list(old.world())) {
          if (view.id().equals(old.id()) && views.whyStale(view).isPresent()) {
            ScratchWorlds.checkMayDropTables(store);
            var unused = views.refresh(view);
            refreshed++;
          }
        }
      } catch (DorisGraphException e) {
        LOG.debug("A view was not refreshed", e);
        stale++;
      }
    }
    return new Outcome(refreshed, stale);
  }
}
