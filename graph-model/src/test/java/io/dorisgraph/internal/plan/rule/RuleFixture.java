package io.dorisgraph.internal.plan.rule;

import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.internal.plan.Arguments;
import io.dorisgraph.internal.plan.Condition;
import io.dorisgraph.internal.plan.Direction;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.GraphQuery;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Plan;
import io.dorisgraph.internal.plan.ValuePredicate;
import io.dorisgraph.internal.row.Entity;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Short ways to write plans, and to see what a rule makes of them. */
abstract class RuleFixture {
  static final Node VERTICES = new Node.Scan(Entity.VERTEX, null, false);
  static final Node COUNT = new Node.Aggregate(Node.Aggregate.Function.COUNT);
  static final Node FIRST = new Node.Limit(0, 1);

  private final Arguments.Builder arguments = Arguments.NONE.toBuilder();
  boolean keepsPaths;

  abstract Rule rule();

  GraphQuery apply(Node... nodes) {
    List<Integer> positions = IntStream.range(0, nodes.length).boxed().toList();
    return Optimizer.apply(
        List.of(rule()),
        new GraphQuery(Plan.of(nodes), positions, arguments.build(), null),
        keepsPaths);
  }

  List<Node> rewrite(Node... nodes) {
    return apply(nodes).plan().nodes();
  }

  void assertUnchanged(Node... nodes) {
    assertThat(rewrite(nodes)).containsExactly(nodes);
  }

  Expression parameter(Object value) {
    return arguments.add(value);
  }

  Node.Filter has(String key, Object value) {
    return new Node.Filter(equal(new Expression.Property(key), parameter(value)));
  }

  static Condition equal(Expression subject, Expression operand) {
    return new Condition.Test(
        subject, new ValuePredicate.Comparison(ValuePredicate.Operator.EQ, operand, false));
  }

  static Node.Expand hop(Direction direction, String label, Entity target, Condition... filters) {
    return new Node.Expand(direction, Set.of(label), Set.of(filters), target);
  }

  static Node.Expand out(String label) {
    return hop(Direction.OUT, label, Entity.VERTEX);
  }

  static Node semiJoin(Node... nodes) {
    return new Node.SemiJoin(Plan.of(nodes));
  }

  static Node antiJoin(Node... nodes) {
    return new Node.AntiJoin(Plan.of(nodes));
  }

  static Node hasKey(String key, boolean wanted) {
    return new Node.Filter(new Condition.HasKey(key, wanted));
  }
}
