package io.dorisgraph.internal.executor;

import com.google.common.collect.Iterables;
import io.dorisgraph.internal.executor.function.Evaluator;
import io.dorisgraph.internal.executor.function.Evaluators;
import io.dorisgraph.internal.executor.operator.Accumulate;
import io.dorisgraph.internal.executor.operator.Count;
import io.dorisgraph.internal.executor.operator.Distinct;
import io.dorisgraph.internal.executor.operator.Fold;
import io.dorisgraph.internal.executor.operator.Group;
import io.dorisgraph.internal.executor.operator.GroupCount;
import io.dorisgraph.internal.executor.operator.Reduce;
import io.dorisgraph.internal.executor.operator.VertexScan;
import io.dorisgraph.internal.executor.runtime.Operator;
import io.dorisgraph.internal.graphindex.PropertyColumn;
import io.dorisgraph.internal.graphindex.VertexTable;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Plan;
import io.dorisgraph.internal.plan.Trees;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compiles the nodes that look at many rows together. */
record BarrierCompiler(Flow flow) {
  void add(Node.Barrier node, List<Node> following) {
    // A child would add to a collection while other rows are reading it.
    boolean mayCollect = flow.place == Flow.Place.ROOT;
    if (node instanceof Node.Distinct distinct) {
      distinct(distinct);
    } else if (flow.place == Flow.Place.STREAM) {
      throw new Uncovered();
    } else if (node instanceof Node.Limit limit) {
      flow.pipeline.add(ExpressionCompiler.limit(limit), Pipeline.Role.OTHER);
    } else if (node instanceof Node.Sort sort) {
      sort(sort, following);
    } else if (node instanceof Node.Accumulate accumulate
        && accumulate.kind() == Node.Accumulate.Kind.KEYS
        && mayCollect) {
      flow.pipeline.add(accumulate(accumulate), Pipeline.Role.OTHER);
    } else if (node instanceof Node.Cap cap
        && cap.collections().size() == 1
        && mayCollect
        && flow.compilation.isWhole) {
      ExpressionCompiler.Value value = flow.expressions().value(cap.collections().get(0).value());
      flow.reduce(Accumulate.cap(value.evaluator()), Pipeline.Role.OTHER, value.content());
    } else if (flow.compilation.isInLoop()
        && Trees.find(new Plan(following), Expression.LoopCount.class).findAny().isPresent()) {
      // The row of a reduction is new, and has been through no loop.
      throw new Uncovered();
    } else if (node instanceof Node.Aggregate aggregate) {
      aggregate(aggregate.function());
    } else if (node instanceof Node.GroupCount count) {
      groupCount(count.key());
    } else if (node instanceof Node.Group group) {
      group(group);
    } else {
      throw new Uncovered();
    }
  }

  Operator accumulate(Node.Accumulate node) {
    ExpressionCompiler.Value key = flow.expressions().value(node.key());
    flow.compilation.variables.merge(node.name(), key.content(), Content::or);
    return new Accumulate(node.name(), key.evaluator());
  }

  /** The column that gives a vertex this key, if there is one. */
  static @Nullable Function<VertexTable, @Nullable PropertyColumn> column(Expression key) {
    if (key instanceof Expression.Property property) {
      return vertices -> vertices.column(property.key());
    }
    return key.equals(VertexScan.LABEL) ? VertexTable::labels : null;
  }

  private void distinct(Node.Distinct distinct) {
    List<Evaluator.Factory> keys =
        ExpressionCompiler.evaluators(flow.expressions().values(distinct.keys()));
    Evaluator.Factory key =
        keys.size() == 1
            ? keys.get(0)
            : Evaluators.map(
                IntStream.range(0, keys.size()).mapToObj(Integer::toString).toList(), keys, true);
    boolean isOwnObject = key == Evaluators.CURRENT;
    flow.pipeline.add(
        (execution, next) ->
            new Distinct(execution, isOwnObject ? null : key.open(execution), next),
        Pipeline.Role.OTHER);
    flow.mayRepeat &= !isOwnObject;
  }

  private void sort(Node.Sort sort, List<Node> following) {
    Node next =
        following.stream().filter(node -> !(node instanceof Node.Bind)).findFirst().orElse(sort);
    long wanted =
        next instanceof Node.Limit limit ? ExpressionCompiler.limit(limit).end() : Long.MAX_VALUE;
    // Tied rows at the same object may differ in their trails, and a page must not depend on a
    // race.
    boolean isMergeable = flow.order.isFree() && !flow.compilation.hasTrails;
    flow.pipeline.add(
        flow.expressions().sort(sort, wanted, flow.order::isDefinedIn),
        isMergeable ? Pipeline.Role.MERGEABLE : Pipeline.Role.OTHER);
    flow.order = RowOrder.DEFINED;
  }

  private void aggregate(Node.Aggregate.Function function) {
    switch (function) {
      case COUNT ->
          flow.reduce((execution, next) -> new Count(next), Pipeline.Role.MERGEABLE, Content.PLAIN);
      case LIST -> flow.reduce(Fold::new, Pipeline.Role.OTHER, flow.content);
      default -> flow.reduce(new Reduce(function), Pipeline.Role.OTHER, Content.PLAIN);
    }
  }

  private void groupCount(Expression by) {
    ExpressionCompiler.Value key = flow.expressions().value(by);
    Function<VertexTable, @Nullable PropertyColumn> column = column(by);
    flow.reduce(
        (execution, next) ->
            new GroupCount(
                execution,
                key.evaluator().open(execution),
                column == null ? null : column.apply(execution.vertices()),
                next),
        Pipeline.Role.MERGEABLE,
        key.content().somePart());
  }

  /**
   * TinkerPop treats a group as a whole only from its first barrier on, and each barrier in its own
   * way.
   */
  private void group(Node.Group group) {
    List<Node> nodes = group.value().nodes();
    int first = Iterables.indexOf(nodes, Node::isBarrier);
    int aggregate = Iterables.indexOf(nodes, Node.Aggregate.class::isInstance);
    if (aggregate < 0
        || group.value().slice(0, first).hasBarrier()
        || (first < aggregate && !(nodes.get(first) instanceof Node.Distinct))) {
      throw new Uncovered();
    }
    ExpressionCompiler.Value key = flow.expressions().value(group.key());
    Flow value = flow.branch(Flow.Place.CHILD, false);
    Operator reduction = new PlanCompiler(value).compile(group.value());
    flow.reduce(
        new Group(key.evaluator(), reduction, first == nodes.size() - 1),
        Pipeline.Role.OTHER,
        key.content().or(value.content).somePart());
  }
}
