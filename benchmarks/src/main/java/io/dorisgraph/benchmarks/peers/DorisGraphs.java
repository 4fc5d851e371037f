package io.dorisgraph.benchmarks.peers;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.DorisServices;
import io.dorisgraph.benchmarks.graphs.Dialect;
import io.dorisgraph.benchmarks.graphs.Source;
import io.dorisgraph.internal.load.Loader;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.store.Store;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/** DorisGraph, in its several set-ups. None of them caches results, or makes views by itself. */
final class DorisGraphs {
  private static final String EXECUTOR = "executor";

  private DorisGraphs() {}

  static void load(Site site) {
    load(site, site.name(), site.csv());
  }

  static void loadOtherWorld(Site site) {
    load(site, site.name() + "_other", site.otherCsv());
  }

  static GremlinContender open(Site site, UnaryOperator<GraphTraversalSource> options) {
    DorisGraph graph = graph(site);
    return contender(options.apply(graph.traversal()), graph);
  }

  static GremlinContender contender(GraphTraversalSource g, AutoCloseable resources) {
    return new GremlinContender(new Source(g, null), Dialect.DORISGRAPH, true, resources);
  }

  static GraphTraversalSource inSql(GraphTraversalSource g) {
    return g.with(EXECUTOR, "sql");
  }

  /** Its queries wait until the parts of the index that they need are built. */
  static GraphTraversalSource inMemory(GraphTraversalSource g) {
    return g.with(EXECUTOR, "memory");
  }

  static Contender withViews(Site site, List<String> paths) {
    return open(
        site,
        g -> {
          if (!g.call("dorisgraph.view.list").hasNext()) {
            paths.forEach(
                path ->
                    g.call(
                            "dorisgraph.view.create",
                            Map.of("name", path, "path", path, "refresh", "commit"))
                        .iterate());
          }
          return inSql(g);
        });
  }

  static Contender withIndexOnNames(Site site) {
    return open(
        site,
        g -> {
          if (!g.call("dorisgraph.index.list").hasNext()) {
            DorisServices.createPropertyIndex("names", "person", "name").on(g).iterate();
          }
          return inSql(g);
        });
  }

  static DorisGraph graph(Site site) {
    Configuration settings = settings(site);
    settings.setProperty(DorisGraph.WORLD, site.name());
    settings.setProperty(DorisGraph.CACHE_RESULTS, false);
    settings.setProperty(DorisGraph.AUTO_VIEW_ROWS, 0);
    site.settings().forEach(settings::setProperty);
    return DorisGraph.open(settings);
  }

  static Configuration settings(Site site) {
    Configuration settings = new BaseConfiguration();
    settings.setProperty(
        site.server().isPresent() ? DorisGraph.URL : DorisGraph.DATA,
        site.server().orElse(site.store(Peer.DORISGRAPH).toString()));
    return settings;
  }

  /** The time includes closing, when the embedded engine writes its checkpoint. */
  private static void load(Site site, String world, Path csv) {
    try (Store store = Store.open(StoreSettings.of(settings(site)))) {
      Loader.load(store, world, List.of(csv), Loader.Listener.NONE);
    }
  }
}
