package io.dorisgraph.suites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.collect.ImmutableSet;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.EmptyFolders;
import io.dorisgraph.Samples;
import io.dorisgraph.internal.structure.DorisFeatures;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.AbstractGraphProvider;
import org.apache.tinkerpop.gremlin.GraphProviderClass;
import org.apache.tinkerpop.gremlin.LoadGraphWith;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.GraphConstructionTest;
import org.apache.tinkerpop.gremlin.structure.GraphTest;
import org.apache.tinkerpop.gremlin.structure.StructureStandardSuite;
import org.apache.tinkerpop.gremlin.structure.TransactionMultiThreadedTest;
import org.apache.tinkerpop.gremlin.structure.TransactionTest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.RunWith;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.opentest4j.TestAbortedException;

/** TinkerPop's structure tests, which are written for JUnit 4. */
class StructureTest {
  /** These close and reopen their graph, or change how its transactions behave. */
  private static final ImmutableSet<Class<?>> WITH_OWN_DATABASE =
      ImmutableSet.of(
          GraphConstructionTest.class,
          GraphTest.class,
          TransactionMultiThreadedTest.class,
          TransactionTest.class);

  /** The databases that the other tests share, by their default cardinality. */
  private static final Map<String, DorisGraph> SHARED = new HashMap<>();

  private static Path folder;

  /** What JUnit 4 runs. */
  @RunWith(StructureStandardSuite.class)
  @GraphProviderClass(provider = Provider.class, graph = DorisGraph.class)
  public static class Suite {}

  /** Gives a test an empty world, or a whole database if it needs one. */
  public static class Provider extends AbstractGraphProvider {

    @Override
    public Map<String, Object> getBaseConfiguration(
        String graphName, Class<?> test, String method, LoadGraphWith.GraphData data) {
      Map<String, Object> settings = new HashMap<>();
      settings.put(Graph.GRAPH, DorisGraph.class.getName());
      settings.put(
          DorisGraph.CARDINALITY, data == LoadGraphWith.GraphData.CREW ? "list" : "single");
      if (WITH_OWN_DATABASE.contains(test)) {
        settings.put(
            DorisGraph.DATA,
            folder.resolve(graphName + "-" + Objects.hash(test, method)).toString());
      }
      return settings;
    }

    @Override
    public Graph openTestGraph(Configuration configuration) {
      if (!configuration.containsKey(DorisGraph.DATA)) {
        return Samples.newWorld(
            SHARED.computeIfAbsent(
                configuration.getString(DorisGraph.CARDINALITY), Provider::open));
      }
      EmptyFolders.setUp(Path.of(configuration.getString(DorisGraph.DATA)), null);
      return super.openTestGraph(configuration);
    }

    @Override
    public void clear(Graph graph, Configuration configuration) throws Exception {
      if (graph instanceof DorisGraph) {
        graph.close();
      } else if (graph != null) {
        graph.tx().close();
      }
      if (configuration != null && configuration.containsKey(DorisGraph.DATA)) {
        deleteDirectory(new File(configuration.getString(DorisGraph.DATA)));
      }
    }

    private static DorisGraph open(String cardinality) {
      String data = folder.resolve(cardinality).toString();
      return DorisGraph.open(
          new MapConfiguration(Map.of(DorisGraph.DATA, data, DorisGraph.CARDINALITY, cardinality)));
    }

    @Override
    public Object convertId(Object id, Class<? extends Element> type) {
      return id.toString();
    }

    @Override
    public Optional<Graph.Features> getStaticFeatures() {
      return Optional.of(DorisFeatures.of("single"));
    }

    @Override
    public String getWorkingDirectory() {
      return folder.toString();
    }

    @Override
    @SuppressWarnings("rawtypes")
    public Set<Class> getImplementations() {
      return Set.of(DorisGraph.class);
    }
  }

  @AfterEach
  void closeSharedDatabases() {
    SHARED.values().forEach(DorisGraph::close);
    SHARED.clear();
  }

  @TestFactory
  Stream<DynamicTest> structure(@TempDir Path temporary) {
    folder = temporary;
    Map<Description, Throwable> outcomes = new LinkedHashMap<>();
    JUnitCore junit = new JUnitCore();
    junit.addListener(
        new RunListener() {
          @Override
          public void testStarted(Description test) {
            outcomes.put(test, null);
          }

          @Override
          public void testFailure(Failure failure) {
            outcomes.put(failure.getDescription(), failure.getException());
          }

          @Override
          public void testAssumptionFailure(Failure failure) {
            outcomes.put(failure.getDescription(), new TestAbortedException(failure.getMessage()));
          }
        });
    assertThat(junit.run(Suite.class).getRunCount()).isPositive();
    Map<String, String> exclusions = Exclusions.read("structure");
    return outcomes.entrySet().stream()
        .map(
            outcome -> {
              String name =
                  outcome.getKey().getClassName().replaceAll(".*\\.", "")
                      + "."
                      + outcome.getKey().getMethodName();
              return dynamicTest(name, () -> check(outcome.getValue(), exclusions.get(name)));
            });
  }

  private static void check(Throwable failure, String exclusion) throws Throwable {
    if (exclusion != null) {
      assertThat(failure).as("passes, but is excluded").isNotNull();
      throw new TestAbortedException(exclusion);
    } else if (failure != null) {
      throw failure;
    }
  }
}
