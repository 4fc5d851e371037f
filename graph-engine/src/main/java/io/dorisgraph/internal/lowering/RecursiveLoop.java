package io.dorisgraph.internal.lowering;

import io.dorisgraph.internal.lowering.builder.LoopStatus;
import io.dorisgraph.internal.lowering.builder.Recursions;
import io.dorisgraph.internal.lowering.builder.RelationBuilder;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.plan.Condition;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Node.Loop.Demand;
import io.dorisgraph.internal.plan.Plan;
import io.dorisgraph.internal.plan.PlanElement;
import io.dorisgraph.internal.plan.Trees;
import io.dorisgraph.internal.plan.ValuePredicate;
import io.dorisgraph.internal.sql.plan.Exprs;
import java.util.List;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.jspecify.annotations.Nullable;

/** An open-ended loop as a recursive query, in which each round goes on from the one before. */
record RecursiveLoop(Node.Loop loop, Recursions.@Nullable Effort effort) {
  private static final Node DEDUP = new Node.Distinct(List.of(Expression.CURRENT));
  private static final Node COUNT = new Node.Aggregate(Node.Aggregate.Function.COUNT);

  /**
   * @throws Unsupported with the reason why the loop has to be unrolled
   */
  static RecursiveLoop of(RelationBuilder builder, Node.Loop loop) {
    int attempt = builder.context().depth() - LoopStatus.FIRST_DEPTH;
    if (!builder.source().canRecurse() || attempt < 0) {
      throw new Unsupported("this engine, or a mapping, has no recursive queries");
    } else if (builder.statement().keepsPaths()) {
      throw new Unsupported("the traversal reads its path");
    } else if (Trees.descendants(loop).stream().skip(1).anyMatch(RecursiveLoop::keepsState)) {
      throw new Unsupported("it has a label, a sack, a side effect or another loop");
    }
    boolean takesFew =
        loop.demand() == Demand.FIRST_FEW
            || (loop.demand() == Demand.UNKNOWN && !builder.isTopLevel());
    if (loop.body().hasBarrier()) {
      List<Node> after =
          loop.body().nodes().stream().dropWhile(node -> !node.equals(DEDUP)).toList();
      if (takesFew
          || withoutDedup(loop.body()).hasBarrier()
          || !after.stream().skip(1).allMatch(RecursiveLoop::onlyFilters)
          || Trees.find(loop, Expression.LoopCount.class).findAny().isPresent()) {
        throw new Unsupported(
            "its body has a barrier, and that is not a dedup() at its end of which all results are wanted");
      }
      return new RecursiveLoop(loop, null);
    }
    List<Recursions.Effort> growing = Recursions.Effort.GROWING;
    return new RecursiveLoop(
        loop,
        takesFew
            ? growing.get(Math.min(attempt, growing.size() - 1))
            : loop.demand() == Demand.ALL ? Recursions.Effort.ALL : Recursions.Effort.STREAMED);
  }

  /** Takes a builder that is at the end of the first round. See {@link Recursions#run}. */
  Recursions lower(RelationBuilder builder) {
    Recursions recursion = new Recursions(builder, effort);
    recursion.run(
        step -> {
          if (loop.until() != null) {
            dropWhere(step, loop.until().condition());
          }
          NodeLowering.lower(step, withoutDedup(loop.body()));
        });
    return recursion;
  }

  boolean isFinal() {
    return effort == null || effort.isFinal();
  }

  String describe() {
    return "a recursive query"
        + (isFinal()
            ? ", in one statement"
            : ", which stops early, and is sent at most twice more if its first results are too few");
  }

  /** The last round can be read only once, so a child traversal has to be a semi join. */
  private static void dropWhere(RelationBuilder step, Condition condition) {
    if (!(condition instanceof Condition.Exists exists)) {
      step.filter(Exprs.fails(ConditionLowering.holds(step, condition)));
      return;
    }
    for (Plan plan : exists.plans()) {
      Optional<Plan> opposite = opposite(step, plan);
      Subplans.require(step, opposite.orElse(plan), opposite.isPresent());
    }
  }

  /** For {@code not(x)} and {@code x.count().is(0)}, the plan of x. */
  private static Optional<Plan> opposite(RelationBuilder step, Plan plan) {
    List<Node> nodes = plan.nodes();
    int size = nodes.size();
    if (size == 1 && nodes.get(0) instanceof Node.AntiJoin not) {
      return Optional.of(not.plan());
    }
    return size > 2
            && nodes.get(size - 2).equals(COUNT)
            && nodes.get(size - 1) instanceof Node.Filter filter
            && filter.condition() instanceof Condition.Test test
            && test.subject().equals(Expression.CURRENT)
            && test.predicate() instanceof ValuePredicate.Comparison is
            && is.operator() == ValuePredicate.Operator.EQ
            && step.statement()
                .arguments()
                .decide(
                    arguments ->
                        arguments.valueOf(is.operand()) instanceof Number number
                            && Compare.eq.test(number, 0))
        ? Optional.of(plan.slice(0, size - 2))
        : Optional.empty();
  }

  private static Plan withoutDedup(Plan body) {
    return new Plan(body.nodes().stream().filter(node -> !node.equals(DEDUP)).toList());
  }

  private static boolean onlyFilters(Node node) {
    return node instanceof Node.Filter
        || node instanceof Node.SemiJoin
        || node instanceof Node.AntiJoin;
  }

  private static boolean keepsState(PlanElement element) {
    return element instanceof Node.Bind
        || element instanceof Node.Let
        || element instanceof Node.Match
        || element instanceof Node.UpdateSack
        || element instanceof Node.Accumulate
        || element instanceof Expression.Accumulated
        || element instanceof Node.Loop;
  }
}
