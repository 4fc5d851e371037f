package io.dorisgraph.internal.worlds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.Oracle;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.tinkerpop.gremlin.process.traversal.AnonymousTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.WithOptions;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.OptionsStrategy;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The ways in which a traversal could lose the world or the time that it was given. */
class WorldOptionsTest extends WorldFixture {
  private List<String> main;

  @BeforeEach
  void forkAndRemember() {
    call("tag", "name", "first");
    commit("g.V('oslo').property('bays', 13)");
    call("fork", "name", FORK);
    main = Oracle.answers(g, "g.union(V(), E())");
  }

  @AfterEach
  void mainIsUntouched() {
    graph.tx().commit();
    assertThat(Oracle.answers(g, "g.union(V(), E())")).isEqualTo(main);
  }

  @Test
  void anOptionOnAStepIsRefusedWithItsPlace() {
    for (String script :
        List.of(
            "g.V('oslo').with('world', 's').property('bays', 2)",
            "g.V().with('asOf', 'first')",
            "g.V().with('wrold', 's').drop()",
            "g.addV().with('world', 's')",
            "g.V().where(out().with('pushdown', false))",
            "g.V().valueMap().with('cache', false)",
            "g.V().count().with('world', 's')",
            "g.V().drop().with('world', 's')",
            "g.call('dorisgraph.schema').with('world', 's')")) {
      assertThatThrownBy(() -> Oracle.answers(g, script), script)
          .hasMessageStartingWith("INVALID_ARGUMENT")
          .hasMessageContaining("g.with('");
    }
  }

  @Test
  void aStepKeepsItsOwnOptionsAndAServiceItsParameters() {
    assertThat(g.V("cork").valueMap().with(WithOptions.tokens).next()).containsKey(T.id);
    g.call("dorisgraph.world.fork").with("name", "early").with("asOf", "first").iterate();
    assertThat(in("early").V("oslo").values("bays").toList()).containsExactly(12);
  }

  @Test
  @SuppressWarnings("unchecked")
  void replacingOrRemovingTheOptionsKeepsWorldAndTime() {
    OptionsStrategy other = OptionsStrategy.build().with("cache", false).create();
    List<UnaryOperator<GraphTraversalSource>> changes =
        List.of(
            source -> source.withStrategies(other),
            source -> source.withStrategies(other, OptionsStrategy.EMPTY),
            source -> source.withoutStrategies(OptionsStrategy.class));
    for (UnaryOperator<GraphTraversalSource> change : changes) {
      change.apply(in(FORK)).addV("forked").iterate();
      assertThat(change.apply(g.with("asOf", "first")).V("oslo").values("bays").toList())
          .containsExactly(12);
    }
    g.withStrategies(other, OptionsStrategy.build().with("world", FORK).create())
        .addV("forked")
        .iterate();
    assertThat(in(FORK).V().hasLabel("forked").count().next()).isEqualTo(4);
  }

  @Test
  void theStrategyThatFindsTheWorldCannotBeRemoved() {
    assertThatThrownBy(
            () -> Oracle.answers(in(FORK), "g.withoutStrategies(DorisStrategy).V().drop()"))
        .hasMessageContainingAll("INVALID_ARGUMENT", "pushdown");
  }

  @Test
  void aTransactionKeepsTheWorldAndTimeOfItsSource() {
    GraphTraversalSource past = g.with("asOf", "first").tx().begin();
    assertThat(past.V("oslo").values("bays").toList()).containsExactly(12);

    Transaction ofElement = in(FORK).V("oslo").next().graph().tx();
    ofElement.<GraphTraversalSource>begin().V("oslo").drop().iterate();
    Transaction transaction = in(FORK).tx();
    transaction.<GraphTraversalSource>begin().V().drop().iterate();
    transaction.commit();
    assertThat(in(FORK).V().count().next()).isZero();
  }

  @Test
  void aBeginningThatWouldLoseTheWorldIsRefused() {
    GraphTraversalSource stock = AnonymousTraversalSource.traversal().with(graph);
    assertThat(stock.tx().<GraphTraversalSource>begin().V().count().next()).isEqualTo(6);

    assertThatThrownBy(() -> stock.with("world", FORK).tx().begin())
        .hasMessageContaining("graph.traversal()");
    GraphTraversalSource ofFork =
        AnonymousTraversalSource.traversal().with(in(FORK).V().next().graph());
    assertThatThrownBy(() -> ofFork.with("world", "main").tx().begin())
        .hasMessageContaining("graph.traversal()");
    assertThatThrownBy(() -> Oracle.answers(g, "g.with('world', 'x').tx().begin(); g.V().drop()"))
        .hasMessageContaining("g@NAME");
  }
}
