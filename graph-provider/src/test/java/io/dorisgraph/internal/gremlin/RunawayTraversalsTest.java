package io.dorisgraph.internal.gremlin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.Oracle;
import io.dorisgraph.internal.language.Scripts;
import io.dorisgraph.internal.structure.Database;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.BranchStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.LazyBarrierStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Short traversals whose planning or running could take for ever. Each is answered, refused, or
 * ends when it is interrupted; the time limit only keeps a failure from hanging the suite.
 */
@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RunawayTraversalsTest {
  @TempDir static Path folder;
  private static DorisGraph graph;
  private static GraphTraversalSource g;

  @BeforeAll
  static void makeACycleAndADeadEnd() {
    graph = DorisGraph.open(folder);
    g = graph.traversal();
    Vertex a = graph.addVertex(T.id, "a", "name", "a".repeat(40) + "b");
    Vertex b = graph.addVertex(T.id, "b");
    a.addEdge("round", b);
    b.addEdge("round", a);
    a.addEdge("away", graph.addVertex(T.id, "c"));
    graph.tx().commit();
  }

  @AfterAll
  static void close() {
    graph.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "not(",
        "where(",
        "union(",
        "local(",
        "optional(",
        "coalesce(",
        "project('k').by(",
        "coin(1).local(",
        "repeat(out('round')).until("
      })
  void fortyLevelsAreAnsweredAndExplained(String level) {
    String steps = level.repeat(40) + "out('round')" + ")".repeat(40) + ".count()";
    for (String start : List.of("g.V('a').", "g.V().has('name').")) {
      assertThat(Oracle.answers(g, start + steps)).containsExactly("Long(1)");
      Explanation explanation =
          Explanation.of(Scripts.traversal(start + steps, g), Database.of(graph).store().dialect());
      assertThat(explanation.sql()).isNotEmpty();
    }
  }

  @Test
  void longLoopsAreNotUnrolled() {
    assertThat(g.V("a").repeat(__.out("round")).times(3_001).id().toList()).containsExactly("b");
    assertThat(g.V().repeat(__.out("away")).times(2_000_000_000).toList()).isEmpty();
    assertThat(Oracle.answers(g, "g.V()." + nestedLoops("out('away')"))).isEmpty();
    assertThat(Oracle.answers(g, "g.V()." + nestedLoops("has('nothing')"))).isEmpty();
  }

  @Test
  void anObjectThatDoublesWithEachStepIsLeftToTheJvm() {
    String doubling = ".project('x', 'y')".repeat(24) + ".select('x')".repeat(24);

    assertThat(Oracle.answers(g, "g.V().has('name').id()" + doubling)).containsExactly("String(a)");
  }

  @Test
  void aTraversalPastTheLimitsIsRefused() {
    GraphTraversal<Vertex, Vertex> chain = g.V();
    IntStream.range(0, 20_000).forEach(i -> chain.out());

    assertThatThrownBy(chain::next).hasMessageContainingAll("LIMIT_EXCEEDED", "20000 steps");
    assertThatThrownBy(wide(2_001)::next).hasMessageContainingAll("LIMIT_EXCEEDED", "branches");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "has('name', regex('^(.*a){30}$'))",
        "has('name', notRegex('^(.*a){30}$').or(eq('x')))",
        "values('name').is(P.not(regex('^(.*a){30}$')))",
        "values('name').fold().all(regex('^(.*a){30}$'))",
        "choose(values('name')).option(regex('^(.*a){30}$'), id())"
      })
  void aRegularExpressionCanBeInterrupted(String steps) {
    interruptWithin("java.util.regex.Matcher", Scripts.traversal("g.V('a')." + steps, g));
  }

  @Test
  void tinkerPopsOwnPlanningCanBeInterrupted() {
    GraphTraversal<Vertex, Vertex> chain = g.V();
    IntStream.range(0, 19_000).forEach(i -> chain.out());
    String nested = "g.V()." + "not(".repeat(60) + "out()" + ")".repeat(60) + ".profile()";

    interruptWithin(LazyBarrierStrategy.class.getName(), chain);
    interruptWithin(BranchStep.class.getName() + ".getGlobalChildren", wide(2_000));
    interruptWithin(StringFactory.class.getName(), Scripts.traversal(nested, g));
  }

  private static String nestedLoops(String body) {
    return "repeat(".repeat(12) + body + ").times(9)".repeat(12);
  }

  @SuppressWarnings("unchecked")
  private static GraphTraversal<Vertex, Vertex> wide(int branches) {
    return g.V().union(Stream.generate(__::out).limit(branches).toArray(Traversal[]::new));
  }

  /** Interrupts the traversal once it is at work in that class or method, and sees it end there. */
  private static void interruptWithin(String place, Traversal<?, ?> traversal) {
    FutureTask<?> run = new FutureTask<>(traversal::toList);
    Thread worker = new Thread(run);
    worker.setDaemon(true);
    worker.start();
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> Arrays.toString(worker.getStackTrace()).contains(place));
    worker.interrupt();

    assertThatThrownBy(run::get).hasCauseInstanceOf(TraversalInterruptedException.class);
  }
}
