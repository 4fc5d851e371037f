package io.dorisgraph.internal.views;

import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.Oracle;
import io.dorisgraph.Samples;
import io.dorisgraph.internal.gremlin.Explanation;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Which traversals read a view, and what is said of the others. */
class ViewUseTest extends ViewFixture {
  private final GraphTraversalSource oracle = Oracle.traversal(Oracle.open());

  @BeforeEach
  void fillTheOracle() {
    Oracle.answers(oracle, Samples.DEPOTS);
  }

  @TestFactory
  Stream<DynamicTest> servesAnyPartThatTakesItsPath() {
    create("supply", SUPPLY);
    create(
        "slow",
        "hasLabel('depot').outE('ships').has('days', gt(2)).inV().has('bays').both('ships')");
    return Stream.of(
        reads("supply", COUNT),
        reads("supply", "g.V('oslo').out('ships').out('stocks').values('name')"),
        reads("supply", "g.V('bolt').in('stocks').in('ships')"),
        reads("supply", "g.V().outE('ships').inV().outE('stocks').inV().groupCount().by('name')"),
        reads("supply", "g.V().both().out('ships').out('stocks').in().id()"),
        reads(
            "supply",
            "g.V().as('a').out('ships').out('stocks').as('b').has('mass').select('a', 'b')"),
        reads("supply", "g.V().not(out('ships').out('stocks')).id()"),
        reads("supply", "g.V().project('n').by(out('ships').out('stocks').count())"),
        reads("supply", "g.V().repeat(out('ships').out('stocks').in('stocks')).times(2).count()"),
        reads(
            "supply",
            "g.V().repeat(out('ships').out('stocks').in('stocks')).emit().times(2).count()"),
        reads("supply", "g.V().coin(1).out('ships').out('stocks').id()"),
        reads(
            "slow",
            "g.V().has('depot', 'bays', 12).outE('ships').has('days', gt(2)).inV().has('bays').both('ships')"),
        reads(
            "slow",
            "g.V().both('ships').has('bays').inE('ships').has('days', gt(2)).outV().hasLabel('depot')"));
  }

  @TestFactory
  Stream<DynamicTest> saysWhyItWasPassedOver() {
    create("supply", SUPPLY);
    return Stream.of(
        skips("takes its hops", "g.V().out('ships').out().id()"),
        skips("takes its hops", "g.V().out('ships').dedup().out('stocks').id()"),
        skips("takes its hops", "g.V().out('ships').outE('stocks').id()"),
        skips("other filters", "g.V().out('ships').has('bays', 9).out('stocks')"),
        skips("has a label", "g.V().out('ships').as('via').out('stocks').select('via')"),
        skips("reads its path", "g.V().out('ships').out('stocks').path()"),
        skips("'views' is false", "g.with('views', false).V().out('ships').out('stocks')"),
        skips(
            "other filters",
            "g.withStrategies(new SubgraphStrategy(vertices: __.has('name', neq('Riga')))).V().out('ships').out('stocks')"));
  }

  @Test
  void tellsValuesOfDifferentTypesApart() {
    create("seven", "out('ships').has('code', 7).out('ships')");

    check("g.V().out('ships').has('code', '7').out('ships')");
    assertThat(explain("g.V().out('ships').has('code', '7').out('ships')").views()).isEmpty();
  }

  @Test
  void prefersTheViewThatCoversMore() {
    create("short", "out('ships').out('ships')");
    create("long", "out('ships').out('ships').out('stocks')");

    Explanation explanation = explain("g.V().repeat(out('ships')).times(2).out('stocks')");
    assertThat(explanation.views()).containsExactly("long");
    assertThat(explanation.passedOver().get("short")).contains("covers more");
  }

  @Test
  void readsAViewThatIsLargerThanItsEdgesOnlyFromKnownVertices() {
    Vertex hub = graph.addVertex("hub");
    IntStream.range(0, 9).forEach(i -> graph.addVertex(T.id, "fan" + i).addEdge("likes", hub));
    graph.tx().commit();
    assertThat(create("peers", "out('likes').in('likes')"))
        .containsEntry("rows", 81L)
        .containsEntry("edges", 18L);

    assertThat(explain("g.V('fan1').out('likes').in('likes').id()").views())
        .containsExactly("peers");
    assertThat(explain("g.V().out('likes').in('likes').id()").passedOver().get("peers"))
        .contains("81 rows", "18 edges");
  }

  @Test
  void holdsTheEdgesWhoseEndsHaveNoRow() {
    sql(
        "INSERT INTO entity_edge (world_id, edge_id, source_id, source_type, target_id, target_type, relation_type) VALUES "
            + "('main', 'x1', 'cork', 'depot', 'ghost', 'depot', 'owns'), ('main', 'x2', 'ghost', 'depot', 'oslo', 'depot', 'ships')");
    create("supply", SUPPLY);

    String query = "g.V('cork').out('owns').out('ships').out('stocks').id()";
    assertThat(explain(query).views()).containsExactly("supply");
    assertThat(answer(query)).isEqualTo("bolt");
  }

  private DynamicTest reads(String view, String query) {
    return DynamicTest.dynamicTest(
        query,
        () -> {
          check(query);
          assertThat(explain(query).views()).containsExactly(view);
        });
  }

  private DynamicTest skips(String reason, String query) {
    return DynamicTest.dynamicTest(
        query,
        () -> {
          check(query);
          assertThat(explain(query).passedOver().get("supply")).contains(reason);
        });
  }

  private void check(String query) {
    assertThat(Oracle.answers(g.with("cache", false), query))
        .isNotEmpty()
        .isEqualTo(Oracle.answers(oracle, query));
  }
}
