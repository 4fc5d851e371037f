package io.dorisgraph.internal.gremlin;

import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.GraphTest;
import io.dorisgraph.Oracle;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A number or a UUID means its string wherever an id is given or compared. */
class IdsTest extends GraphTest {
  private static final String UUID_TEXT = "f47af10b-58cc-4372-a567-0f02b2f3d479";

  @ParameterizedTest
  @ValueSource(strings = {"2", "2L", "2n", "UUID('" + UUID_TEXT + "')"})
  void findsTheElementInEveryPlace(String id) {
    commit(
        "g.addV('pier').property(id, 1).as('a').addV('pier').property(id, ID).property(single, 'n', 0, id, ID).addE('link').from('a').property(id, ID)"
            .replace("ID)", id + ")"));

    for (String once :
        List.of(
            "g.V(#)",
            "g.E(#)",
            "g.V(1).out().hasId(#)",
            "g.V(1).out().hasId(7, #)",
            "g.V(1).out().has(id, #)",
            "g.V(1).outE().hasId(#)",
            "g.V().properties().hasId(#)",
            "g.V().not(hasId(#))",
            "g.V().hasId(neq(#))",
            "g.V().hasId(without(#, 7))",
            "g.V().hasId(P.not(eq(#)))",
            "g.V().hasId(eq(7).or(eq(#)))",
            "g.V().hasId(gte(#))",
            "g.V().or(hasId(7), hasId(#))",
            "g.V(1).bothE().where(otherV().hasId(#))",
            "g.V(1).repeat(out()).until(hasId(#))",
            "g.V().id().is(#)",
            "g.V().id().dedup().order().not(is(#))",
            "g.V().where(id().is(within(#, 7)))",
            "g.V().id().as('i').constant(0).select('i').is(#)",
            "g.V().as('v').select('v').by(id).is(#)",
            "g.V().local(id()).is(#)",
            "g.V(1).union(out().id(), in().id()).is(#)",
            "g.V().branch(id()).option(is(#), identity())",
            "g.withSideEffect('ids', [#]).V().id().where(within('ids'))",
            "g.withSideEffect('ids', [#]).V().where(without('ids')).by(id).by()",
            "g.inject(#).as('x').V().where(eq('x')).by(id).by()",
            "g.V().id().as('i').constant(#).where(P.not(eq('i')))",
            "g.V().choose(id()).option(#, identity()).option(Pick.none, discard())",
            "g.V().choose(T.id).option(#, identity()).option(Pick.none, discard())",
            "g.withStrategies(new SubgraphStrategy(vertices: hasId(#))).V()",
            "g.V(1).call('dorisgraph.shortestPath', [to: #])",
            "g.inject(#).call('dorisgraph.history').limit(1)",
            "g.mergeV([(T.id): #])")) {
      String script = once.replace("#", id) + ".count()";
      for (GraphTraversalSource source : List.of(g, g, g.with("pushdown", false))) {
        assertThat(Oracle.answers(source, script)).as(script).containsExactly("Long(1)");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"2", "UUID('" + UUID_TEXT + "')"})
  void mergingAnEdgeAgainAddsNone(String id) {
    commit("g.addV().property(id, 1).addV().property(id, " + id + ")");
    String ends = "(Direction.from): 1, (Direction.to): " + id;
    for (int run = 0; run < 2; run++) {
      commit("g.mergeE([(T.label): 'link', " + ends + "])");
      commit("g.mergeE([(T.id): 7, (T.label): 'named', " + ends + "])");
      commit("g.inject([(T.label): 'fed', " + ends + "]).mergeE()");
    }
    assertThat(g.E().label().toList()).containsExactlyInAnyOrder("link", "named", "fed");
  }

  @Test
  void otherValuesAndTheCallersPredicateStayNumbers() {
    commit("g.addV().property(id, 2).property('n', '2').property('m', 2)");
    P<Object> two = P.eq(2);

    assertThat(g.V().id().is(two).toList()).containsExactly("2");
    assertThat(g.V().has("n", two).toList()).isEmpty();
    assertThat(g.V().values("m").is(two).toList()).containsExactly(2);
    assertThat(g.V().id().branch(__.length()).option(__.is(1), __.constant("short")).toList())
        .containsExactly("short");
    assertThat(g.V().id().length().is(1).toList()).containsExactly(1);
  }
}
