package io.dorisgraph.internal.lowering;

import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.internal.plan.Condition;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Node;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DispatchTest {
  @Test
  void everyKindOfNodeExpressionAndConditionHasALowering() {
    assertThat(NodeLowering.NODES.kinds()).containsExactlyInAnyOrderElementsOf(records(Node.class));
    assertThat(ProjectLowering.EXPRESSIONS.kinds())
        .containsExactlyInAnyOrderElementsOf(records(Expression.class));
    assertThat(ConditionLowering.CONDITIONS.kinds())
        .containsExactlyInAnyOrderElementsOf(records(Condition.class));
  }

  private static List<Class<?>> records(Class<?> type) {
    return type.isSealed()
        ? Stream.of(type.getPermittedSubclasses()).flatMap(each -> records(each).stream()).toList()
        : List.of(type);
  }
}
