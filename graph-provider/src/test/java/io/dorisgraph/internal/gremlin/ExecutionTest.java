package io.dorisgraph.internal.gremlin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterators;
import io.dorisgraph.GraphTest;
import io.dorisgraph.Oracle;
import io.dorisgraph.internal.sql.schema.WorldNames;
import io.dorisgraph.internal.store.load.BulkLoad;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.StoredProperty;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalMetrics;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * How traversals run on a graph too large for one batch: a ring, where each vertex knows the next
 * three.
 */
class ExecutionTest extends GraphTest {
  private static final int SIZE = 3_000;

  @BeforeEach
  void loadRing() {
    try (BulkLoad load = store().newLoad(WorldNames.DEFAULT)) {
      for (int i = 0; i < SIZE; i++) {
        load.addVertex("v" + i, "n", Attributes.NONE.with("i", List.of(StoredProperty.of(i))), 0);
        for (int ahead = 1; ahead <= 3; ahead++) {
          load.addEdge(
              "e" + i + "+" + ahead, "next", "v" + i, "v" + (i + ahead) % SIZE, Attributes.NONE, 0);
        }
      }
      load.publish((origin, field) -> "");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "g.V('v0').repeat(out()).times(4).dedup().count() | 9",
        "g.V().out().out().count()                        | 27000",
        "g.V().repeat(out()).times(20).count()            | 10460353203000",
        "g.V().out().groupCount().by('i').count(local)    | 3000"
      })
  void sendsOneStatementForACompiledTraversal(String query, long expected) {
    assertThat(
            statementsOf(
                () ->
                    assertThat(Oracle.answers(g, query)).containsExactly("Long(" + expected + ")")))
        .isOne();
  }

  @Test
  void returnsElementsWithTheirProperties() {
    assertThat(
            statementsOf(
                () ->
                    assertThat(
                            g.V()
                                .out()
                                .path()
                                .toStream()
                                .filter(path -> path.<Vertex>get(1).property("i").isPresent()))
                        .hasSize(3 * SIZE)))
        .isOne();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "g.V().where(out().out().has('i', 7)).count()                             | 5",
        "g.V().project('d').by(both().values('i').sum()).count()                  | 3000",
        "g.V().coalesce(outE('none'), inE()).outV().values('i').count()           | 9000",
        "g.V().map(identity()).out().out().has('i', lt(10)).count()               | 90",
        "g.V().repeat(out()).emit().times(2).count()                              | 36000",
        "g.V().match(__.as('a').out().as('b'), __.as('b').out().as('c')).count()  | 27000",
        "g.V().as('a').V().has('i', lt(2)).count()                                | 6000",
        "g.V().addE('home').to(__.V('v0')).count()                                | 3000",
        "g.V().sideEffect(drop()).count()                                         | 3000"
      })
  void neverSendsAStatementForEachTraverser(String query, long expected) {
    assertThat(
            statementsOf(
                () ->
                    assertThat(Oracle.answers(g, query)).containsExactly("Long(" + expected + ")")))
        .isLessThan(40);
  }

  @Test
  void refusesACountBeyond64Bits() {
    assertThatThrownBy(() -> g.V().repeat(__.both()).times(24).count().next())
        .hasMessageStartingWith("LIMIT_EXCEEDED");
  }

  @Test
  void splitsMoreHopsThanOneStatementTakes() {
    assertThat(g.V("v0").repeat(__.out()).times(36).dedup().count().next()).isEqualTo(73);
  }

  @Test
  void runsInTheJvmIfAnEarlierWriteHasMadeTheSqlInexact() {
    assertThat(
            g.V("v1")
                .property(VertexProperty.Cardinality.list, "i", -5)
                .V()
                .has("i", -5)
                .id()
                .toList())
        .containsExactly("v1");
  }

  @Test
  void readsOnAcrossCommits() {
    int seen = 0;
    for (Iterator<Vertex> vertices = g.V(); vertices.hasNext(); ) {
      vertices.next().property("seen", true);
      if (++seen % 700 == 0) {
        graph.tx().commit();
      }
    }
    assertThat(g.V().has("seen").count().next()).isEqualTo(SIZE);
  }

  @Test
  void showsItsOwnEarlierCommitInALaterBatch() {
    Traversal<Vertex, Vertex> vertices = g.V().order().by("i");
    vertices.next();
    commit("g.V('v2500').property('i', -1)");
    g.V().count().next();
    Vertex changed = Iterators.find(vertices, vertex -> vertex.id().equals("v2500"));

    assertThat(changed.<Integer>value("i")).isEqualTo(-1);
    changed.property("i", -2);
    graph.tx().commit();
  }

  @Test
  void outlivesMoreForgottenResultsThanThereAreConnections() {
    for (int i = 0; i < 150; i++) {
      assertThat(g.E().next().label()).isEqualTo("next");
    }
  }

  @Test
  @Timeout(60)
  void stopsItsStatementWhenInterrupted() {
    Thread worker = Thread.currentThread();
    Traversal<?, ?> endless = g.V().repeat(__.both().simplePath()).times(16).count();
    CompletableFuture<Void> alarm =
        CompletableFuture.runAsync(
            worker::interrupt, CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS));

    assertThatThrownBy(endless::next).isInstanceOf(TraversalInterruptedException.class);
    alarm.join();
    assertThat(g.V().count().next()).isEqualTo(SIZE);
  }

  @Test
  void runsACloneAndAProfileAlike() {
    Traversal.Admin<Vertex, Object> original = g.V("v0").out().values("i").order().asAdmin();
    original.applyStrategies();

    assertThat(original.clone().toList()).containsExactly(1, 2, 3);
    assertThat(original.toList()).containsExactly(1, 2, 3);
    assertThat(
            g.V("v0")
                .out()
                .profile()
                .next()
                .getMetrics(0)
                .getCount(TraversalMetrics.ELEMENT_COUNT_ID))
        .isEqualTo(3);
  }
}
