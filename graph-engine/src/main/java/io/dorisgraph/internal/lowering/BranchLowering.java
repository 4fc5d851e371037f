package io.dorisgraph.internal.lowering;

import com.google.common.collect.Lists;
import io.dorisgraph.internal.lowering.builder.Conditionals;
import io.dorisgraph.internal.lowering.builder.RelationBuilder;
import io.dorisgraph.internal.lowering.builder.RowOrder;
import io.dorisgraph.internal.lowering.builder.UnfinishedLoops;
import io.dorisgraph.internal.lowering.builder.Unions;
import io.dorisgraph.internal.lowering.shape.Part;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Plan;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Literal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The nodes that pass on what the plans within them give. */
final class BranchLowering {
  private BranchLowering() {}

  static void coalesce(RelationBuilder builder, Node.Coalesce coalesce) {
    firstOf(builder, Conditionals.Mode.MOVE, coalesce.plans());
  }

  static void lateral(RelationBuilder builder, Node.LateralJoin join) {
    firstOf(builder, Conditionals.Mode.FOLLOW, List.of(join.plan()));
  }

  static void optional(RelationBuilder builder, Node.OptionalJoin join) {
    if (join.plan().nodes().stream().anyMatch(Node.Reduction.class::isInstance)) {
      throw new Unsupported("its child reduces, and TinkerPop runs it once more without any input");
    } else if (join.plan().hasBarrier() && !builder.hasSingleTraversers()) {
      throw new Unsupported(
          "its child has a barrier, and TinkerPop runs it once for equal traversers");
    }
    firstOf(builder, Conditionals.Mode.FOLLOW, List.of(join.plan(), Plan.EMPTY));
  }

  static void union(RelationBuilder builder, Node.Union union) {
    builder.detach();
    fanOut(
        builder,
        union.branches(),
        Collections.nCopies(union.branches().size(), Literal.TRUE),
        union.branchByBranch());
    // The traverser that starts a union() at the start of a traversal is no result of that one.
    Part result = builder.traverser().here().part();
    if (union.isStart()) {
      builder.filter(result.present());
      builder.setTraverser(builder.traverser().narrowedTo(result.shape()));
    } else if (!result.isCertain()) {
      throw new Unsupported("it passes on the traverser that starts the traversal");
    }
  }

  /** Sends each traverser through every branch whose condition holds. */
  static void fanOut(
      RelationBuilder builder, List<Plan> plans, List<Expr> conditions, boolean branchByBranch) {
    if (plans.stream().anyMatch(Plan::hasBarrier)) {
      UnfinishedLoops.drain(builder);
    }
    List<RelationBuilder> branches = new ArrayList<>();
    for (int i = 0; i < plans.size(); i++) {
      RelationBuilder branch = Unions.open(builder, conditions.get(i));
      branch.setOrder(branchByBranch ? builder.order() : RowOrder.NONE);
      NodeLowering.lower(branch, plans.get(i));
      branches.add(branch);
    }
    Unions.unite(
        builder,
        branches,
        branchByBranch
            ? RowOrder.NONE
            : builder.order().then(RowOrder.looselyBy(builder.traverser().here().shape().key())));
  }

  private static void firstOf(RelationBuilder builder, Conditionals.Mode mode, List<Plan> plans) {
    Conditionals.choose(
        builder, mode, () -> Lists.transform(plans, plan -> Subplans.option(Literal.TRUE, plan)));
  }
}
