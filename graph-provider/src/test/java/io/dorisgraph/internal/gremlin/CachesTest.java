package io.dorisgraph.internal.gremlin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.GraphTest;
import io.dorisgraph.Oracle;
import io.dorisgraph.Samples;
import io.dorisgraph.internal.layout.EngineFeature;
import io.dorisgraph.internal.row.Writers;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.util.Metrics;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CachesTest extends GraphTest {
  @Override
  protected Writers writers() {
    return Writers.EXCLUSIVE;
  }

  @BeforeEach
  void fill() {
    commit(Samples.DEPOTS);
  }

  @Test
  void aResultIsHeldUntilItsWorldHasACommit() {
    Runnable count = () -> assertThat(g.V().out().count().next()).isEqualTo(8);
    count.run();
    Samples.copy(TinkerFactory.createModern(), Samples.newWorld(graph));

    assertThat(profile(g.V().out().count()))
        .singleElement()
        .satisfies(
            statement -> assertThat(statement.getAnnotation("rows")).isEqualTo("from the cache"));
    assertThat(profile(g.with("cache", false).V().out().count()))
        .singleElement()
        .satisfies(statement -> assertThat(statement.getAnnotation("rows")).isNull());
    g.E("s1").drop().iterate();
    assertThat(g.V().out().count().next()).isEqualTo(7);
    graph.tx().rollback();
    assertThat(statementsOf(count)).isEqualTo(checks());
    elsewhere(() -> g.E("s1").drop().iterate());
    assertThat(g.V().out().count().next()).isEqualTo(7);
  }

  @Test
  void aCommitReplacesOnlyWhatItTouches() {
    String names = "g.V('riga').out().values('name')";
    warm(names);
    warm("g.V('gear')");

    commit("g.V('graz').property('name', 'Gratz'); g.addE('ships').from(V('riga')).to(V('cork'))");

    assertThat(Oracle.answers(g, names)).containsExactly("String(Cork)", "String(Gratz)");
    assertThat(statementsOf(() -> g.V("gear").next().keys())).isEqualTo(checks());
  }

  @Test
  void worldsShareNothing() {
    Graph other = Samples.newWorld(graph);
    other.addVertex(T.id, "oslo", "name", "Christiania");
    graph.tx().commit();
    warm("g.V('oslo').values('name')");

    assertThat(other.traversal().V("oslo").values("name").toList()).containsExactly("Christiania");
  }

  @Test
  void aPlanIsNotTakenForOneThatPrintsAlike() {
    assertThat(g.V().has("code", 7).id().toList()).containsExactly("oslo");
    assertThat(g.V().has("code", "7").id().toList()).containsExactly("riga");
    assertThat(g.V().has("code", 7).constant(1).next()).isEqualTo(1);
    assertThat(g.V().has("code", 7).<Object>constant(1L).next()).isEqualTo(1L);
    assertThat(g.V().has("name", P.within("Oslo", "Riga")).count().next()).isEqualTo(2);
    assertThat(g.V().has("name", P.within("Oslo, Riga")).count().next()).isZero();
  }

  @Test
  void aCallerCannotChangeWhatIsHeld() {
    commit("g.V('cork').property('sizes', [1, 2])");
    warm("g.V('cork').values('sizes')");
    g.V().id().fold().next().clear();
    assertThatThrownBy(() -> g.V("cork").<List<?>>values("sizes").next().clear())
        .isInstanceOf(UnsupportedOperationException.class);

    assertThat(g.V().id().fold().next()).hasSize(6);
    assertThat(g.V("cork").values("sizes").next()).isEqualTo(List.of(1, 2));
  }

  @Test
  void refusesASettingThatIsNoNumber() {
    settings.setProperty(DorisGraph.CACHE_MEGABYTES, "lots");

    assertThatThrownBy(this::reopen).hasMessageContaining("cacheMegabytes", "'lots'");
  }

  private void warm(String query) {
    Oracle.answers(g, query);
    Oracle.answers(g, query);
  }

  /** On a server, a cached read first asks whether another process has committed. */
  private long checks() {
    return store().has(EngineFeature.MULTI_PROCESS) ? 1 : 0;
  }

  private static List<? extends Metrics> profile(GraphTraversal<?, ?> traversal) {
    return Iterables.getLast(traversal.profile().next().getMetrics()).getNested().stream()
        .filter(
            statement -> !statement.getAnnotation("sql").toString().contains("FROM graph_commit"))
        .toList();
  }
}
