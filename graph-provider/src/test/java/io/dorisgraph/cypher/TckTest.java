package io.dorisgraph.cypher;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ListMultimap;
import com.google.common.reflect.ClassPath;
import io.cucumber.gherkin.GherkinParser;
import io.cucumber.messages.types.Pickle;
import io.dorisgraph.DorisServices;
import io.dorisgraph.GraphTest;
import io.dorisgraph.internal.executor.Choice;
import io.dorisgraph.internal.structure.Database;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The openCypher TCK. Each scenario's graph is the uncommitted changes of a transaction, which is
 * quick; with {@code -Ddorisgraph.tck.commit=true} it is a committed world.
 */
@Tag("suite")
class TckTest extends GraphTest {
  private static final boolean COMMITS = Boolean.getBoolean("dorisgraph.tck.commit");
  private static final int SCENARIOS = 3_897;

  /** Each by its feature and its number, with the reason. */
  private static final ImmutableMap<String, String> EXCLUDED =
      ImmutableMap.of(
          "Set1 [10]",
          "It wants a list of maps to be refused as a property, and DorisGraph stores one.");

  @ParameterizedTest
  @ValueSource(strings = {"sql", "memory"})
  void allScenariosPassButThoseThatAreExcluded(String executor) throws IOException {
    List<Pickle> scenarios = scenarios();
    ListMultimap<String, String> failures = ArrayListMultimap.create();
    for (Pickle scenario : scenarios) {
      String name =
          scenario.getUri().replaceAll(".*/|\\.feature", "")
              + " "
              + scenario.getName().replaceAll("].*", "]");
      try {
        new TckScenario(
                emptyWorld(scenario).with("executor", executor),
                COMMITS ? graph.tx()::commit : () -> {})
            .play(scenario);
      } catch (AssertionError | RuntimeException e) {
        failures.put(name, e.toString());
      } finally {
        graph.tx().rollback();
      }
    }
    assertThat(scenarios).hasSize(SCENARIOS);
    assertThat(failures.keys())
        .as("%s", failures)
        .containsExactlyInAnyOrderElementsOf(EXCLUDED.keySet());
    assertThat(Database.of(graph).executor().count(Choice.Reason.COVERED) > 600)
        .as("whether the graph index has answered its reads")
        .isEqualTo(executor.equals("memory"));
  }

  private GraphTraversalSource emptyWorld(Pickle scenario) {
    if (!COMMITS || scenario.getSteps().get(0).getText().equals("any graph")) {
      return g;
    }
    String name = "w" + UUID.randomUUID();
    DorisServices.createWorld(name).on(g).iterate();
    return g.with("world", name);
  }

  private static List<Pickle> scenarios() throws IOException {
    GherkinParser parser =
        GherkinParser.builder().includeSource(false).includeGherkinDocument(false).build();
    List<Pickle> all = new ArrayList<>();
    for (ClassPath.ResourceInfo file :
        ClassPath.from(TckTest.class.getClassLoader()).getResources()) {
      if (file.getResourceName().matches("features/(clauses|expressions|useCases)/.*\\.feature")) {
        try (InputStream text = file.url().openStream()) {
          parser
              .parse(file.getResourceName(), text)
              .forEach(message -> message.getPickle().ifPresent(all::add));
        }
      }
    }
    return all;
  }
}
