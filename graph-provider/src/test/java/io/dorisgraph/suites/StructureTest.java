package io.dorisgraph.suites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.EmptyFolders;
import io.dorisgraph.internal.structure.DorisFeatures;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.AbstractGraphProvider;
import org.apache.tinkerpop.gremlin.GraphProviderClass;
import org.apache.tinkerpop.gremlin.LoadGraphWith;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.StructureStandardSuite;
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
  private static Path folder;

  /** What JUnit 4 runs. */
  @RunWith(StructureStandardSuite.class)
  @GraphProviderClass(provider = Provider.class, graph = DorisGraph.class)
  public static class Suite {}

  /** Gives each test a folder of its own. */
  public static class Provider extends AbstractGraphProvider {

    @Override
    public Map<String, Object> getBaseConfiguration(
        String graphName, Class<?> test, String method, LoadGraphWith.GraphData data) {
      return Map.of(
          Graph.GRAPH,
          DorisGraph.class.getName(),
          DorisGraph.CARDINALITY,
          data == LoadGraphWith.GraphData.CREW ? "list" : "single",
          DorisGraph.DATA,
          folder.resolve(graphName + "-" + Objects.hash(test, method)).toString());
    }

    @Override
    public Graph openTestGraph(Configuration configuration) {
      EmptyFolders.setUp(Path.of(configuration.getString(DorisGraph.DATA)), null);
      return super.openTestGraph(configuration);
    }

    @Override
    public void clear(Graph graph, Configuration configuration) throws Exception {
      if (graph != null) {
        graph.close();
      }
      if (configuration != null && configuration.containsKey(DorisGraph.DATA)) {
        deleteDirectory(new File(configuration.getString(DorisGraph.DATA)));
      }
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
