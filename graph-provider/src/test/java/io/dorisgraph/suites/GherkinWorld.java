package io.dorisgraph.suites;

import com.google.common.collect.ImmutableMap;
import com.google.common.io.MoreFiles;
import com.google.common.io.Resources;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.Samples;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.LoadGraphWith;
import org.apache.tinkerpop.gremlin.features.World;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerFactory;

/** Gives TinkerPop's scenarios their graphs, each as a world of one database. */
final class GherkinWorld implements World {
  private static final ImmutableMap<String, String> FILES =
      ImmutableMap.of(
          "json",
          "graphson/tinkerpop-modern-v3.json",
          "kryo",
          "gryo/tinkerpop-modern-v3.kryo",
          "xml",
          "graphml/tinkerpop-modern.xml");

  /** The traversals that have been started, since someone last cleared them. */
  final List<Traversal.Admin<?, ?>> started = new ArrayList<>();

  private final DorisGraph graph;
  private final Path folder;
  private final Map<LoadGraphWith.GraphData, Graph> samples =
      new EnumMap<>(LoadGraphWith.GraphData.class);

  GherkinWorld(DorisGraph graph, Path folder) {
    this.graph = graph;
    this.folder = folder;
  }

  @Override
  public GraphTraversalSource getGraphTraversalSource(LoadGraphWith.GraphData data) {
    return (data == null ? Samples.newWorld(graph) : samples.computeIfAbsent(data, this::load))
        .traversal()
        .withStrategies(new Watcher());
  }

  @Override
  public void afterEachScenario() {
    graph.tx().rollback();
  }

  @Override
  public String convertIdToScript(Object id, Class<? extends Element> type) {
    return "\"" + id + "\"";
  }

  @Override
  public String changePathToDataFile(String path) {
    Path copy = folder.resolve(Path.of(path).getFileName());
    String resource =
        "org/apache/tinkerpop/gremlin/structure/io/" + FILES.get(MoreFiles.getFileExtension(copy));
    try {
      return Files.write(copy, Resources.toByteArray(Resources.getResource(resource))).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Graph load(LoadGraphWith.GraphData data) {
    Graph world = Samples.newWorld(graph);
    Samples.copy(
        switch (data) {
          case CLASSIC -> TinkerFactory.createClassic();
          case MODERN -> TinkerFactory.createModern();
          case CREW -> TinkerFactory.createTheCrew();
          case GRATEFUL -> TinkerFactory.createGratefulDead();
          case SINK -> TinkerFactory.createKitchenSink();
        },
        world,
        // Strings that sort as the numbers do.
        property -> new Object[] {T.id, "%05d".formatted(((Number) property.id()).longValue())});
    return world;
  }

  private final class Watcher
      extends AbstractTraversalStrategy<TraversalStrategy.FinalizationStrategy>
      implements TraversalStrategy.FinalizationStrategy {
    private static final long serialVersionUID = 1L;

    @Override
    public void apply(Traversal.Admin<?, ?> traversal) {
      if (traversal.isRoot()) {
        started.add(traversal);
      }
    }
  }
}
