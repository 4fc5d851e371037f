package io.dorisgraph.internal.gremlin;

import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.GraphTest;
import io.dorisgraph.Oracle;
import io.dorisgraph.Samples;
import java.util.List;
import java.util.Locale;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Traversals in which SQL hands over to the JVM, or the JVM to SQL, at an awkward place. */
class BoundaryTest extends GraphTest {
  private final GraphTraversalSource oracle = Oracle.traversal(Oracle.open());

  @BeforeEach
  void fillBothGraphs() {
    for (GraphTraversalSource source : List.of(g, oracle)) {
      Oracle.answers(source, Samples.DEPOTS + "; g.V('cork').property('sizes', [a: 7])");
    }
    graph.tx().commit();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "g.V('oslo').repeat(V().hasLabel('part')).times(2).count()",
        "g.V('oslo').repeat(out().V('oslo')).emit().times(2).path()",
        "g.V().hasLabel('depot').out().sideEffect(groupCount('m').by('name')).cap('m')",
        "g.V().hasLabel('depot').out().not(where(within('x'))).sideEffect(aggregate('x'))",
        "g.V().hasLabel('depot').out().optional(out().count())",
        "g.V().hasLabel('depot').out().addV('copy').count()",
        "g.withSack(1).V().hasLabel('depot').outE('ships').sack(sum).by('days').sack()",
        "g.withBulk(false).V().out().out().count()",
        "g.V('oslo', 'riga').hasNot('seen').sideEffect(out().property('seen', true)).id()",
        "g.V('cork').as('a').values('sizes').select('a')",
        "g.withSideEffect('a', 1).V('cork').as('a').in().select('a')",
        "g.V().as('a').map(out().order().by(id)).as('b').out().as('c').path()",
        "g.withStrategies(new SubgraphStrategy(vertices: __.where(__.V('oslo')))).V()",
        "g.withStrategies(new SubgraphStrategy(edges: __.has('days', gt(2)), vertexProperties: __.hasKey('name'))).V().out().valueMap()",
        "g.withStrategies(new PartitionStrategy(partitionKey: 'name', readPartitions: ['Oslo', 'Graz'])).V().groupCount().by('bays')",
        "g.withStrategies(ProductiveByStrategy).V().order().by('bays').by(id).id().fold()"
      })
  void answersAsTinkerGraphDoes(String query) {
    assertThat(Oracle.answers(g, query)).isEqualTo(Oracle.answers(oracle, query));
  }

  @Test
  void aCloneKeepsItsOwnIds() {
    commit("g.V('gear').property('alias', 'peg')");

    assertThat(
            g.with("pushdown", false)
                .V()
                .hasId("bolt")
                .has("alias", "peg")
                .id()
                .asAdmin()
                .clone()
                .toList())
        .containsExactly("bolt");
  }

  @Test
  void writesSqlThatNoLocaleChanges() {
    Locale usual = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("ar-SA"));
    try {
      commit("g.V().has('code', 7).property('bays', 13)");
      assertThat(g.V().has("bays", 13).id().toList()).containsExactly("oslo");
    } finally {
      Locale.setDefault(usual);
    }
  }
}
