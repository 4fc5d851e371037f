package io.dorisgraph.internal.plan.rule;

import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.internal.plan.Condition;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Plan;
import java.util.List;
import org.junit.jupiter.api.Test;

class LimitLoopTest extends RuleFixture {
  private static final Node.Loop.Check ALWAYS =
      new Node.Loop.Check(new Condition.Exists(List.of(Plan.EMPTY)), false);
  private static final Node DISTINCT = new Node.Distinct(List.of(Expression.CURRENT));

  @Override
  Rule rule() {
    return new LimitLoop();
  }

  @Test
  void firesWhereResultsStreamIntoALimit() {
    assertThat(rewrite(loop(ALWAYS, false), out("b"), DISTINCT, FIRST))
        .containsExactly(loop(ALWAYS, true), out("b"), DISTINCT, FIRST);
  }

  @Test
  void doesNotFireWithoutEarlyResultsOrWhereAllAreNeeded() {
    assertUnchanged(loop(null, false), FIRST);
    assertUnchanged(loop(ALWAYS, false), DISTINCT);
    assertUnchanged(
        loop(ALWAYS, false),
        new Node.Sort(List.of(new Node.Sort.Key(Expression.CURRENT, false))),
        FIRST);
  }

  private static Node loop(Node.Loop.Check emit, boolean isLimited) {
    return new Node.Loop(
        null,
        Plan.of(out("a")),
        new Node.Loop.Check(new Condition.HasLooped(9), false),
        emit,
        false,
        isLimited);
  }
}
