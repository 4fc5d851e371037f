package io.dorisgraph.internal.lowering;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import io.dorisgraph.internal.lowering.builder.Aggregations;
import io.dorisgraph.internal.lowering.builder.Assumptions;
import io.dorisgraph.internal.lowering.builder.Decorrelation;
import io.dorisgraph.internal.lowering.builder.RelationBuilder;
import io.dorisgraph.internal.lowering.shape.Container;
import io.dorisgraph.internal.lowering.shape.Part;
import io.dorisgraph.internal.lowering.shape.Scalar;
import io.dorisgraph.internal.lowering.shape.Shape;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Plan;
import io.dorisgraph.internal.plan.Trees;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Literal;
import java.util.List;

/** Aggregates and groups. */
final class GroupLowering {
  private GroupLowering() {}

  static void aggregate(RelationBuilder builder, Node.Aggregate aggregate) {
    switch (aggregate.function()) {
      case COUNT -> count(builder);
      case LIST -> {
        Aggregations.begin(builder);
        Aggregations.collect(builder, Container.LIST);
      }
      case SUM -> NumberLowering.sum(builder);
      case MEAN -> NumberLowering.mean(builder);
      case MIN -> NumberLowering.min(builder);
      case MAX -> NumberLowering.max(builder);
    }
  }

  static void count(RelationBuilder builder) {
    Aggregations.begin(builder);
    Column count = builder.columns().next("count", SqlType.INTEGER);
    Aggregations.aggregate(builder, ImmutableMap.of(count, Exprs.total(builder.bulk())));
    builder.moveTo(Scalar.ofLong(Exprs.coalesce(count, Literal.of(0))));
  }

  static void groupCount(RelationBuilder builder, Node.GroupCount node) {
    Aggregations.begin(builder);
    countBy(builder, builder.require(Subplans.value(builder, node.key())));
  }

  static void countBy(RelationBuilder builder, Shape key) {
    Aggregations.countBy(builder, key, Equality.standIn(builder, key));
  }

  static void group(RelationBuilder builder, Node.Group node) {
    Aggregations.begin(builder);
    groupBy(builder, builder.require(Subplans.value(builder, node.key())), node.value());
  }

  static void groupBy(RelationBuilder builder, Shape key, Plan value) {
    Aggregations.group(builder, key, Equality.standIn(builder, key), group -> value(group, value));
  }

  /**
   * TinkerPop takes each traverser as far as the first barrier on its own, and the rest of the way
   * with its group. Where that rest gives nothing it leaves the barrier's own state in the map.
   */
  private static Shape value(RelationBuilder group, Plan plan) {
    List<Node> nodes = plan.nodes();
    int barrier = Iterables.indexOf(nodes, Node::isBarrier);
    if (barrier < 0) {
      return lastValue(group, plan);
    } else if (nodes.get(barrier) instanceof Node.Tail) {
      throw new Unsupported("its second by() starts its reduction with tail()");
    }
    group.inPortions(() -> NodeLowering.lower(group, plan.slice(0, barrier)));
    if (nodes.get(barrier) instanceof Node.Reduction) {
      NodeLowering.lower(group, plan.slice(barrier, barrier + 1));
      return assumed(group, Subplans.first(group, plan.slice(barrier + 1, nodes.size())));
    }
    NodeLowering.lower(group, plan.slice(barrier, nodes.size()));
    return assumed(group, Decorrelation.first(group));
  }

  /** Without a barrier, the last traverser that has a value gives it, unless that is null. */
  private static Shape lastValue(RelationBuilder group, Plan plan) {
    if (plan.nodes().stream().anyMatch(GroupLowering::hidesBarrier)) {
      throw new Unsupported("its second by() has a barrier only within another step");
    }
    Shape value = group.require(Subplans.first(group, plan));
    group.moveTo(value instanceof Scalar scalar ? Assumptions.notNull(group, scalar) : value);
    group.setOrder(group.order().reversed());
    return group.require(Decorrelation.first(group));
  }

  /** One within project() or map() sees a single traverser in any case. */
  private static boolean hidesBarrier(Node node) {
    return !(node instanceof Node.Project project
            && (project.value() instanceof Expression.MapOf
                || project.value() instanceof Expression.Subquery))
        && Trees.find(node, Plan.class).anyMatch(Plan::hasBarrier);
  }

  private static Shape assumed(RelationBuilder group, Part value) {
    Assumptions.assume(group, value.present());
    return value.shape();
  }
}
