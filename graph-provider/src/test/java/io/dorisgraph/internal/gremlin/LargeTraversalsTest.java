package io.dorisgraph.internal.gremlin;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.dorisgraph.GraphTest;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.util.Metrics;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalMetrics;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Traversals that one statement cannot take, and loops of unknown length. */
class LargeTraversalsTest extends GraphTest {
  private static final int RING = 120;

  @BeforeEach
  void makeARingWithATail() {
    List<Vertex> ring = IntStream.range(0, RING).mapToObj(i -> graph.addVertex("n", i)).toList();
    IntStream.range(0, RING)
        .forEach(
            i -> ring.get(i).addEdge(i == RING - 1 ? "back" : "next", ring.get((i + 1) % RING)));
    graph.tx().commit();
  }

  @Test
  void findsAmongAHundredThousandIdsOrValues() {
    List<Object> ids = new ArrayList<>(g.V().has("n", P.lt(3)).id().toList());
    IntStream.range(0, 100_000).forEach(i -> ids.add("missing-" + i));
    List<Integer> numbers = IntStream.range(100, 100_100).boxed().toList();

    assertThat(
            statementsOf(
                () ->
                    assertThat(g.V().hasId(P.within(ids)).out().values("n").toList())
                        .containsExactlyInAnyOrder(1, 2, 3)))
        .isLessThan(110);
    assertThat(g.V().out().hasId(P.within(ids)).count().next()).isEqualTo(3);
    assertThat(g.V().has("n", P.within(numbers)).count().next()).isEqualTo(RING - 100);
  }

  @Test
  void splitsFiftyLoopsAndSixHundredSteps() {
    assertThat(g.V().has("n", 0).repeat(__.out()).times(50).values("n").toList())
        .containsExactly(50);
    assertThat(g.V().has("n", 0).repeat(__.out().where(__.out())).emit().times(70).count().next())
        .isEqualTo(70);
    GraphTraversal<Vertex, Vertex> chain = g.V().has("n", 0);
    IntStream.range(0, 300).forEach(i -> chain.out().has("n"));

    assertThat(
            statementsOf(() -> assertThat(chain.values("n").toList()).containsExactly(300 % RING)))
        .isLessThan(20);
  }

  @Test
  void goesAsDeepAsALoopHasTo() {
    assertThat(
            statementsOf(
                () ->
                    assertThat(
                            g.V().has("n", RING - 20).repeat(__.out("next")).emit().count().next())
                        .isEqualTo(19)))
        .isLessThan(7);
    assertThat(g.V().has("n", 0).repeat(__.out("next")).until(__.outE("back")).values("n").toList())
        .containsExactly(RING - 1);
  }

  @Test
  void stopsAnEndlessLoopOnceItHasEnough() {
    assertThat(
            statementsOf(
                () ->
                    assertThat(
                            g.V().has("n", 0).repeat(__.out()).emit().limit(4).values("n").toList())
                        .containsExactly(1, 2, 3, 4)))
        .isLessThan(5);
    assertThat(
            g.V()
                .has("n", P.within(1, 2))
                .where(__.repeat(__.out()).until(__.has("n", 5)))
                .count()
                .next())
        .isEqualTo(2);
    assertThat(g.V().has("n", 0).repeat(__.out()).emit().limit(2L * RING).count().next())
        .isEqualTo(2 * RING);
    assertThat(g.V().has("n", 0).repeat(__.out()).emit().values("n").next()).isEqualTo(1);
  }

  @Test
  void profileShowsEachStatementWithItsRowsAndTime() {
    TraversalMetrics profile = g.V().has("n", P.lt(7)).coin(1).out().profile().next();

    List<? extends Metrics> statements =
        List.copyOf(Iterables.getLast(profile.getMetrics()).getNested());
    assertThat(statements)
        .extracting(statement -> statement.getCount(TraversalMetrics.ELEMENT_COUNT_ID))
        .containsExactly(7L, 1L, 6L);
    assertThat(statements)
        .allSatisfy(
            statement -> {
              assertThat(statement.getAnnotation("sql")).asString().contains("SELECT");
              assertThat(statement.getDuration(TimeUnit.NANOSECONDS)).isPositive();
            });
  }
}
