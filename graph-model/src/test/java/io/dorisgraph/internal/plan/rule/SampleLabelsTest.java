package io.dorisgraph.internal.plan.rule;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import io.dorisgraph.internal.plan.Direction;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Plan;
import io.dorisgraph.internal.row.Entity;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class SampleLabelsTest extends RuleFixture {
  private static final ImmutableList<String> KEYS =
      ImmutableList.of("a", "b", "c", "d", "e", "f", "g", "h");

  @Override
  Rule rule() {
    return new SampleLabels();
  }

  @Test
  void firesOnManyEntriesThatEachAskForALabel() {
    assertThat(rewrite(map(KEYS, key -> Plan.of(VERTICES, hasLabel(key), FIRST))))
        .containsExactly(samples(null));
    assertThat(rewrite(map(KEYS, key -> Plan.of(VERTICES, hop(Direction.IN, key, Entity.EDGE)))))
        .containsExactly(samples(Direction.IN));
  }

  @Test
  void doesNotFireOnFewEntriesOrOnOneThatAsksForSomethingElse() {
    assertUnchanged(map(KEYS.subList(0, 7), key -> Plan.of(VERTICES, hasLabel(key))));
    assertUnchanged(
        map(KEYS, key -> Plan.of(VERTICES, hasLabel(key), key.equals("h") ? COUNT : FIRST)));
    assertUnchanged(
        map(
            KEYS,
            key ->
                Plan.of(
                    VERTICES,
                    key.equals("h") ? hop(Direction.IN, key, Entity.EDGE) : hasLabel(key))));
  }

  private Node hasLabel(String label) {
    return new Node.Filter(
        equal(new Expression.Token(Expression.Token.Name.LABEL), parameter(label)));
  }

  private static Node map(List<String> keys, Function<String, Plan> plans) {
    return new Node.Project(
        new Expression.MapOf(
            keys.stream()
                .map(key -> new Expression.Entry(key, new Expression.Subquery(plans.apply(key))))
                .toList()));
  }

  private static Node samples(Direction direction) {
    return new Node.Project(
        new Expression.LabelSamples((Node.Scan) VERTICES, direction, KEYS, KEYS));
  }
}
