package io.dorisgraph.internal.lowering;

import com.google.common.collect.Streams;
import io.dorisgraph.internal.lowering.builder.Conditionals;
import io.dorisgraph.internal.lowering.builder.RelationBuilder;
import io.dorisgraph.internal.lowering.shape.Alternatives;
import io.dorisgraph.internal.lowering.shape.ConstantShape;
import io.dorisgraph.internal.lowering.shape.Part;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Node.Switch.When;
import io.dorisgraph.internal.plan.Plan;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Literal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Supplier;

/** The nodes that pick branches for each row. */
final class SwitchLowering {
  private SwitchLowering() {}

  static void ifElse(RelationBuilder builder, Node.IfElse node) {
    branch(
        builder,
        node.branches(),
        true,
        node.branchByBranch(),
        () -> {
          Expr holds = builder.store(ConditionLowering.holds(builder, node.condition()));
          return List.of(holds, Exprs.fails(holds));
        });
  }

  static void choose(RelationBuilder builder, Node.Switch node) {
    branch(
        builder,
        node.branches(),
        node.firstOnly(),
        node.branchByBranch(),
        () -> conditions(builder, node));
  }

  /**
   * Where each row takes one branch, and on its own, the branches are joined to it. Otherwise they
   * are a union.
   */
  private static void branch(
      RelationBuilder builder,
      List<Plan> plans,
      boolean takesOne,
      boolean branchByBranch,
      Supplier<List<Expr>> conditions) {
    if (takesOne && !branchByBranch) {
      Conditionals.choose(
          builder,
          Conditionals.Mode.SWITCH,
          () -> Streams.zip(conditions.get().stream(), plans.stream(), Subplans::option).toList());
    } else {
      builder.detach();
      BranchLowering.fanOut(builder, plans, conditions.get(), branchByBranch);
    }
  }

  /** The condition of each case. */
  private static List<Expr> conditions(RelationBuilder builder, Node.Switch node) {
    Part choice = Subplans.value(builder, node.selector());
    if (Alternatives.of(choice.shape()).stream()
        .anyMatch(option -> option.shape() instanceof ConstantShape)) {
      throw new Unsupported("it chooses by a constant that SQL cannot hold");
    }
    Expr matched = Literal.FALSE;
    Queue<Expr> tests = new ArrayDeque<>();
    for (Node.Switch.Case each : node.cases()) {
      if (each.when() == When.TEST) {
        Expr fits =
            Subplans.valueOn(builder, choice, new Expression.Subquery(each.test())).present();
        tests.add(node.firstOnly() ? Exprs.and(Exprs.fails(matched), fits) : fits);
        matched = builder.store(Exprs.or(matched, fits));
      }
    }
    Expr noValue =
        node.cases().stream().anyMatch(each -> each.when() == When.NO_VALUE)
            ? Exprs.fails(choice.present())
            : Literal.FALSE;
    List<Expr> conditions = new ArrayList<>();
    for (Node.Switch.Case each : node.cases()) {
      conditions.add(
          switch (each.when()) {
            case TEST -> tests.remove();
            case ALWAYS -> Literal.TRUE;
            case NO_VALUE -> noValue;
            case OTHERWISE -> Exprs.and(Exprs.fails(matched), Exprs.fails(noValue));
          });
    }
    return conditions;
  }
}
