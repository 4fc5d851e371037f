package io.dorisgraph.internal.gremlin;

import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.Oracle;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Open-ended loops as recursive queries. */
class RecursiveLoopsTest extends CrewFixture {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "g.V('a').repeat(out('knows')).until(hasLabel('log')).id()",
        "g.V().repeat(out('knows')).emit().count()",
        "g.V().as('s').emit().repeat(out('knows')).as('t').select('s', 't').by(id)",
        "g.V().repeat(out('knows')).until(not(out('knows'))).groupCount().by(id)",
        "g.V().repeat(outE('knows').inV()).until(outE('knows').count().is(0)).id()",
        "g.V('a').repeat(out()).until(loops().is(7)).groupCount().by(id)",
        "g.V('a').repeat(out()).emit(loops().is(gt(5))).until(loops().is(8)).count()",
        "g.V('a').repeat(out().dedup()).emit().id()",
        "g.V('a').repeat(both().dedup().has('name')).emit().count()",
        "g.V('a').repeat(out()).until(has('name', 'Dart')).limit(1).id()",
        "g.V().project('id', 'reach').by(id).by(repeat(out().dedup()).emit().count())",
        "g.V().where(repeat(out('knows')).until(hasId('d'))).id()"
      })
  void takesOneStatement(String query) {
    Explanation explanation = run(query);
    assertThat(explanation.fallbacks()).isEmpty();
    assertThat(explanation.loops()).singleElement().asString().startsWith("a recursive query");
    assertThat(statementsOf(() -> Oracle.answers(g.with("cache", false), query))).isEqualTo(1);
  }

  @Test
  void aLongChainTakesOneStatementToo() {
    Vertex last = graph.addVertex(T.id, "link0");
    for (int i = 1; i <= 70; i++) {
      Vertex next = graph.addVertex();
      last.addEdge("next", next);
      last = next;
    }
    graph.tx().commit();
    String query = "g.V('link0').repeat(out('next')).emit().count()";
    assertThat(
            statementsOf(
                () ->
                    assertThat(Oracle.answers(g.with("cache", false), query))
                        .containsExactly("Long(70)")))
        .isEqualTo(1);
  }

  @Test
  void explainSaysWhyALoopIsUnrolled() {
    assertThat(run("g.V('a').repeat(out().simplePath()).until(hasId('e')).path().by(id)").loops())
        .singleElement()
        .asString()
        .contains("unrolled", "reads its path");
  }
}
