package io.dorisgraph.internal.plan.rule;

import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Plan;
import java.util.List;
import org.junit.jupiter.api.Test;

class TestForKeyTest extends RuleFixture {
  private static final Node AGE = new Node.Properties(List.of("age"), false, true);

  @Override
  Rule rule() {
    return new UseKeyExistence();
  }

  @Test
  void firesWhereOnlyTheExistenceOfAValueMatters() {
    assertThat(rewrite(semiJoin(out("a"), AGE), antiJoin(AGE)))
        .containsExactly(semiJoin(out("a"), hasKey("age", true)), antiJoin(hasKey("age", true)));
  }

  @Test
  void doesNotFireWhereTheValueIsUsedOrTheKeysAreSeveral() {
    assertUnchanged(VERTICES, AGE);
    assertUnchanged(new Node.LateralJoin(Plan.of(AGE)));
    assertUnchanged(semiJoin(AGE, new Node.Limit(1, 2)));
    assertUnchanged(semiJoin(new Node.Properties(List.of("age", "name"), false, true)));
  }
}
