package io.dorisgraph.benchmarks.peers;

import io.dorisgraph.DorisGraph;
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

/** DorisGraph, in its several set-ups. Results are cached only where that is what is measured. */
final class DorisGraphs {
  private DorisGraphs() {}

  static void load(Site site) {
    load(site, site.name(), site.csv());
  }

  static void loadOtherWorld(Site site) {
    load(site, site.name() + "_other", site.otherCsv());
  }

  static Contender open(
      Site site, boolean cachesResults, UnaryOperator<GraphTraversalSource> options) {
    DorisGraph graph = graph(site, cachesResults);
    return new GremlinContender(
        new Source(options.apply(graph.traversal()), null, true), true, graph);
  }

  static Contender withViews(Site site, List<String> paths) {
    return open(
        site,
        false,
        g -> {
          if (!g.call("dorisgraph.view.list").hasNext()) {
            paths.forEach(
                path ->
                    g.call("dorisgraph.view.create", Map.of("name", path, "path", path)).iterate());
          }
          return g;
        });
  }

  static DorisGraph graph(Site site, boolean cachesResults) {
    Configuration settings = settings(site);
    settings.setProperty(DorisGraph.WORLD, site.name());
    settings.setProperty(DorisGraph.CACHE_RESULTS, cachesResults);
    return DorisGraph.open(settings);
  }

  static Configuration settings(Site site) {
    Configuration settings = new BaseConfiguration();
    settings.setProperty(
        site.server().isPresent() ? DorisGraph.URL : DorisGraph.DATA,
        site.server().orElse(site.store("dorisgraph").toString()));
    return settings;
  }

  /** The time includes closing, when the embedded engine writes its checkpoint. */
  private static void load(Site site, String world, Path csv) {
    try (Store store = Store.open(StoreSettings.of(settings(site)))) {
      Loader.load(store, world, List.of(csv), Loader.Listener.NONE);
    }
  }
}
