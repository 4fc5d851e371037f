package io.dorisgraph.internal.services;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.GraphTest;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplainServiceTest extends GraphTest {
  @Test
  void givesTheSqlAndTheFallbacksWithoutSendingAStatement() {
    assertThat(
            statementsOf(
                () -> {
                  Map<String, List<?>> explanation = explain(g, "g.V().out().coin(0.5).count()");
                  assertThat(explanation.get("sql"))
                      .singleElement()
                      .asString()
                      .contains("entity_edge", "GROUP BY");
                  assertThat(explanation.get("fallbacks"))
                      .first()
                      .isEqualTo(Map.of("step", "CoinStep(0.5)", "reason", "it has no SQL form"));
                  assertThat(explanation.get("views")).isEmpty();
                }))
        .isZero();
  }

  @Test
  void givesThePlanOfEachStatement() {
    assertThat(
            explain(g, "g.V('a').has('k').where(outE('e').has('w', gt(1))).limit(2)").get("plan"))
        .singleElement()
        .isEqualTo(
            """
            Scan(vertex, ids: $0 = ["a"], start)
            Filter(HasKey("k", wanted))
            SemiJoin({
              Expand(out, labels: ["e"], edgeFilters: [Test(Property("w"), predicate: Comparison(gt, operand: $1 = 1))], target: vertex)})
            Limit(0, end: 2)""");
  }

  @Test
  void runsNoWrite() {
    explain(g, "g.addV('x').iterate()");
    assertThatThrownBy(() -> explain(g, "g.V(g.addV('x').id().next())"))
        .hasMessageStartingWith("INVALID_ARGUMENT");

    assertThat(g.V().count().next()).isZero();
  }

  @Test
  void followsTheOptionsOfTheCallerAndOfTheQuery() {
    assertThat(explain(g.with("pushdown", false), "g.V().count()").get("sql")).isEmpty();
    assertThat(explain(g, "g.with('pushdown', false).V().count()").get("fallbacks")).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "g.V().otu()         | line 1, column 7: 'otu'",
        "g.V().out(          | line 1, column 11: the traversal ends too early",
        "g.V().has('a, 1)    | line 1, column 11: a stray character, or a string with no closing quote"
      })
  void saysWhereATraversalIsMistyped(String query, String message) {
    assertThatThrownBy(() -> explain(g, query))
        .hasMessageStartingWith("INVALID_ARGUMENT: " + message);
  }

  private static Map<String, List<?>> explain(GraphTraversalSource source, String query) {
    return source.<Map<String, List<?>>>call("dorisgraph.explain", Map.of("query", query)).next();
  }
}
