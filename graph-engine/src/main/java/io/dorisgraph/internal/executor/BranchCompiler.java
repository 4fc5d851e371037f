package io.dorisgraph.internal.executor;

import io.dorisgraph.internal.executor.function.RowTest;
import io.dorisgraph.internal.executor.operator.Branches;
import io.dorisgraph.internal.executor.operator.Filter;
import io.dorisgraph.internal.executor.operator.LateralJoin;
import io.dorisgraph.internal.executor.operator.Loop;
import io.dorisgraph.internal.executor.runtime.Operator;
import io.dorisgraph.internal.plan.Condition;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Plan;
import io.dorisgraph.internal.plan.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles the nodes that pass on the results of their plans. */
record BranchCompiler(Flow flow) {
  void add(Node node, List<Node> following) {
    if (node instanceof Node.LateralJoin join) {
      lateral(List.of(join.plan()), LateralJoin.Kind.PLAIN);
    } else if (node instanceof Node.OptionalJoin join && !join.plan().hasBarrier()) {
      lateral(List.of(join.plan()), LateralJoin.Kind.OPTIONAL);
    } else if (node instanceof Node.Coalesce coalesce) {
      lateral(coalesce.plans(), LateralJoin.Kind.COALESCING);
    } else if (node instanceof Node.Union union && !union.isStart()) {
      branches(union.branches(), null, union.branchByBranch(), following);
    } else if (node instanceof Node.IfElse choice) {
      branches(
          choice.branches(),
          flow.expressions().test(choice.condition()),
          choice.branchByBranch(),
          following);
    } else if (node instanceof Node.SideEffect effect
        && effect.isForOneRow()
        && flow.place == Flow.Place.ROOT) {
      sideEffect(effect.plan());
    } else if (node instanceof Node.Loop loop && flow.place != Flow.Place.STREAM) {
      loop(loop, following);
    } else {
      throw new Uncovered();
    }
  }

  private void lateral(List<Plan> plans, LateralJoin.Kind kind) {
    Content start = flow.content;
    flow.stream(
        new LateralJoin(
            compile(
                plans,
                () -> Flow.forEachRow(flow.compilation, start, false),
                kind == LateralJoin.Kind.OPTIONAL),
            kind));
    if (kind == LateralJoin.Kind.COALESCING) {
      flow.arriveAt(flow.content);
    }
  }

  /**
   * With several rows, what later nodes see of the collection would depend on TinkerPop's batching.
   */
  private void sideEffect(Plan plan) {
    int last = plan.nodes().size() - 1;
    if (last < 0
        || !(plan.nodes().get(last) instanceof Node.Accumulate accumulate)
        || accumulate.kind() != Node.Accumulate.Kind.KEYS) {
      throw new Uncovered();
    }
    Flow inner = Flow.forEachRow(flow.compilation, flow.content, false);
    Operator before = new PlanCompiler(inner).compile(plan.slice(0, last));
    Operator effect =
        Operator.chain(
            List.of(
                before,
                new BarrierCompiler(inner).accumulate(accumulate),
                new Filter(inner.expressions().test(new Condition.Never()))));
    flow.pipeline.add(
        new LateralJoin(List.of(effect), LateralJoin.Kind.OPTIONAL), Pipeline.Role.OTHER);
  }

  private void branches(
      List<Plan> plans,
      RowTest.@Nullable Factory choice,
      boolean branchByBranch,
      List<Node> following) {
    boolean isOrderFree = flow.ignoresOrder(following);
    boolean mayWait = flow.place != Flow.Place.STREAM;
    // A branch may hold rows back only where its results need not come row by row.
    Flow.Place inner =
        mayWait && (branchByBranch || isOrderFree) ? Flow.Place.CHILD : Flow.Place.STREAM;
    boolean oneByOne = mayWait && branchByBranch && !isOrderFree;
    boolean reduces =
        plans.stream()
            .anyMatch(
                plan ->
                    plan.hasBarrier()
                        && Trees.find(plan, Node.Reduction.class).findAny().isPresent());
    boolean streams = !oneByOne && plans.stream().noneMatch(Plan::hasBarrier);
    flow.pipeline.add(
        new Branches(
            compile(plans, () -> flow.branch(inner, isOrderFree), false),
            choice,
            oneByOne,
            reduces),
        streams ? Pipeline.Role.STREAMING : Pipeline.Role.OTHER);
    flow.order = RowOrder.DEFINED;
  }

  private void loop(Node.Loop loop, List<Node> following) {
    RowOrder starts =
        loop.breadthFirst() || flow.ignoresOrder(following) ? RowOrder.FREE : flow.order;
    Operator rounds =
        flow.compilation.inLoop(
            loop,
            number -> {
              Operator body =
                  compile(List.of(loop.body()), () -> flow.branch(Flow.Place.STREAM, false), true)
                      .get(0);
              return new Loop(
                  number,
                  body,
                  check(loop.until()),
                  check(loop.emit()),
                  execution -> !starts.isDefinedIn(execution));
            });
    flow.pipeline.add(rounds, Pipeline.Role.OTHER);
    flow.order = RowOrder.DEFINED;
  }

  private Loop.@Nullable Check check(Node.Loop.@Nullable Check check) {
    return check == null
        ? null
        : new Loop.Check(flow.expressions().test(check.condition()), check.before());
  }

  /**
   * Afterwards the rows are as any of the plans leaves them.
   *
   * @param mayStay whether a row may also come out as it went in
   */
  private List<Operator> compile(List<Plan> plans, Supplier<Flow> start, boolean mayStay) {
    List<Flow> inner = Stream.generate(start).limit(plans.size()).toList();
    List<Operator> operators = new ArrayList<>();
    flow.content = mayStay ? flow.content : Content.PLAIN;
    for (int i = 0; i < plans.size(); i++) {
      Flow each = inner.get(i);
      operators.add(new PlanCompiler(each).compile(plans.get(i)));
      flow.content = flow.content.or(each.content);
      flow.hasVariables |= each.hasVariables;
      flow.order = each.order.isFree() ? flow.order : RowOrder.DEFINED;
    }
    flow.mayRepeat = true;
    flow.movesSinceBind = Flow.MANY;
    flow.hasHoppedToEdges = false;
    return operators;
  }
}
