package io.dorisgraph.internal.lowering;

import io.dorisgraph.internal.lowering.builder.RelationBuilder;
import io.dorisgraph.internal.lowering.shape.Scalar;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.sql.plan.Operator;

/** Sacks that hold a plain value, and that traversers never merge. */
final class SackLowering {
  private SackLowering() {}

  static void update(RelationBuilder builder, Node.UpdateSack update) {
    Scalar sack = sack(builder);
    Scalar operand = Scalar.require(builder.require(Subplans.value(builder, update.operand())));
    Arithmetic arithmetic = new Arithmetic(builder);
    Scalar result =
        switch (update.operation()) {
          case ASSIGN -> operand;
          case ADD -> arithmetic.apply(Operator.ADD, sack, operand);
          case SUBTRACT -> arithmetic.apply(Operator.SUBTRACT, sack, operand);
          case MULTIPLY -> arithmetic.apply(Operator.MULTIPLY, sack, operand);
          case DIVIDE -> arithmetic.apply(Operator.DIVIDE, sack, operand);
          case MIN -> arithmetic.apply(Operator.LEAST, sack, operand);
          case MAX -> arithmetic.apply(Operator.GREATEST, sack, operand);
        };
    builder.setTraverser(builder.traverser().withSack(result));
  }

  static Scalar sack(RelationBuilder builder) {
    Scalar sack = builder.traverser().sack();
    if (sack == null) {
      throw new Unsupported("the sack is no plain value, or has a merge or a split operator");
    } else if (!builder.context().isEverything()) {
      throw new Unsupported("a sack compiles only if the whole traversal does");
    }
    return sack;
  }
}
