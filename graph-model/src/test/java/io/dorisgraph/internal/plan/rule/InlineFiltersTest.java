package io.dorisgraph.internal.plan.rule;

import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.internal.plan.GraphQuery;
import io.dorisgraph.internal.plan.Node;
import org.junit.jupiter.api.Test;

class InlineFiltersTest extends RuleFixture {
  @Override
  Rule rule() {
    return new InlineFilters();
  }

  @Test
  void firesOnFiltersAtAnyDepthAndKeepsTheirPosition() {
    Node filter = has("age", 1);
    GraphQuery query = apply(VERTICES, semiJoin(semiJoin(filter), antiJoin(out("a"))), COUNT);

    assertThat(query.plan().nodes()).containsExactly(VERTICES, filter, antiJoin(out("a")), COUNT);
    assertThat(query.positions()).containsExactly(0, 1, 1, 2);
  }

  @Test
  void firesOnTheLackOfAKey() {
    assertThat(rewrite(antiJoin(hasKey("age", true)))).containsExactly(hasKey("age", false));
  }

  @Test
  void doesNotFireOnAPlanThatMovesNamesOrLimits() {
    assertUnchanged(semiJoin(out("a"), has("age", 1)));
    assertUnchanged(semiJoin(has("age", 1), new Node.Bind("a")));
    assertUnchanged(semiJoin(has("age", 1), FIRST));
    assertUnchanged(antiJoin(has("age", 1)));
  }
}
