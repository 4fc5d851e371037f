package io.dorisgraph.internal.process.compile;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.dorisgraph.internal.process.pipeline.Branches;
import io.dorisgraph.internal.process.pipeline.Doubts;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.pipeline.RowOrder;
import io.dorisgraph.internal.process.pipeline.Trail;
import io.dorisgraph.internal.process.shape.ConstantShape;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Relation;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.LoopTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.DedupGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.RangeGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.LoopsStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.EmptyStep;
import org.jspecify.annotations.Nullable;

/**
 * {@code repeat}, by compiling its body once for each loop. If no {@code times()} says how many
 * there are, it spells out as many as the context's depth, and the statement reports whether more
 * could change the answer.
 */
final class RepeatSteps {
  private static final int MAX_LOOPS = 64;

  private final Pipeline pipeline;
  private final RepeatStep<?> step;
  private final List<Trail.Loop> outer;
  private final List<Pipeline> exits = new ArrayList<>();

  private RepeatSteps(Pipeline pipeline, RepeatStep<?> step) {
    this.pipeline = pipeline;
    this.step = step;
    this.outer = pipeline.trail().loops();
  }

  static void repeat(Pipeline pipeline, RepeatStep<?> step) {
    if (step.getRepeatTraversal() == null) {
      throw new Unsupported("it has nothing to repeat");
    } else if (step.getLoopName() != null
        && pipeline.trail().loops().stream()
            .anyMatch(loop -> step.getLoopName().equals(loop.name()))) {
      throw new Unsupported("a repeat() around it has the same name");
    } else if (Steps.hasBarrier(step.getRepeatTraversal())) {
      Doubts.drain(pipeline);
    }
    pipeline.current();
    pipeline.detach();
    new RepeatSteps(pipeline, step).unroll();
  }

  static void loops(Pipeline pipeline, LoopsStep<?> step) {
    pipeline.moveTo(
        ConstantShape.of(
            count(pipeline, Steps.<String>optionalField(step, "loopName").orElse(null))));
  }

  /** How often the traversers have been through the loop of this name, or the innermost one. */
  static int count(Pipeline pipeline, @Nullable String name) {
    return Lists.reverse(pipeline.trail().loops()).stream()
        .filter(loop -> name == null || name.equals(loop.name()))
        .findFirst()
        .orElseThrow(() -> new Unsupported("its repeat() is not in the same statement"))
        .count();
  }

  private void unroll() {
    // TinkerPop takes one traverser through all its loops before the next, unless a barrier waits.
    RowOrder first =
        Steps.takesAllAtOnce(step.getRepeatTraversal())
            ? RowOrder.NONE
            : pipeline.order().firmPart();
    Multiset<String> notes = pipeline.compilation().sideEffects().counts();
    ListMultimap<Object, Relation> memory =
        Multimaps.newListMultimap(new IdentityHashMap<>(), ArrayList::new);
    int depth = depth();
    Pipeline lastToEnter = null;
    setLoop(0);
    test(true);
    for (int loop = 1; loop <= depth && !pipeline.isEmpty(); loop++) {
      lastToEnter = loop == depth ? pipeline.fork() : null;
      List<Trail.Loop> loops = pipeline.trail().loops();
      pipeline.remembering(memory, () -> Children.compile(pipeline, step.getRepeatTraversal()));
      if (!pipeline.trail().loops().equals(loops)) {
        throw new Unsupported(
            "its body makes new traversers, which have not been through the loop");
      }
      setLoop(loop);
      test(false);
      test(true);
    }
    boolean cutShort = !pipeline.isEmpty();
    if (exits.size() > 1 || cutShort) {
      pipeline
          .compilation()
          .sideEffects()
          .unsettle(
              Multisets.difference(pipeline.compilation().sideEffects().counts(), notes)
                  .elementSet());
    }
    if (cutShort) {
      Doubts.raise(pipeline, requireNonNull(lastToEnter), first.isEmpty());
    }
    if (exits.isEmpty()) {
      leave(Literal.FALSE);
    }
    Branches.unite(pipeline, exits, exits.size() > 1 ? first : RowOrder.NONE);
  }

  /** Applies the until() and the emit() that stand before the repeat(), or those after it. */
  private void test(boolean before) {
    if (step.getUntilTraversal() != null && step.untilFirst == before && !pipeline.isEmpty()) {
      Expr done = condition(step.getUntilTraversal());
      if (!done.equals(Literal.FALSE)) {
        leave(done);
      }
      pipeline.filter(Exprs.fails(done));
    }
    if (step.getEmitTraversal() != null && step.emitFirst == before && !pipeline.isEmpty()) {
      Expr emitted = condition(step.getEmitTraversal());
      if (!emitted.equals(Literal.FALSE)) {
        leave(emitted);
      }
    }
  }

  private Expr condition(Traversal<?, ?> child) {
    return pipeline.store(Children.exists(pipeline, child));
  }

  private void leave(Expr condition) {
    if (step.getEmitTraversal() != null) {
      pipeline.merge();
    }
    Pipeline exit = pipeline.fork();
    exit.filter(condition);
    exit.setTrail(exit.trail().withLoops(outer));
    exits.add(exit);
  }

  private void setLoop(int count) {
    pipeline.setTrail(
        pipeline
            .trail()
            .withLoops(
                Stream.concat(outer.stream(), Stream.of(new Trail.Loop(step.getLoopName(), count)))
                    .toList()));
  }

  private int depth() {
    boolean mayStopEarly = step.getEmitTraversal() != null && isLimited();
    if (!(step.getUntilTraversal() instanceof LoopTraversal<?> times) || mayStopEarly) {
      return pipeline.context().depth();
    } else if (times.getMaxLoops() > MAX_LOOPS) {
      throw new Unsupported("it repeats more than " + MAX_LOOPS + " times");
    }
    return MAX_LOOPS + 1;
  }

  /** Whether a limit() takes the results as they come. */
  private boolean isLimited() {
    Step<?, ?> next = step.getNextStep();
    while (!(next instanceof EmptyStep)
        && (!Steps.isBarrier(next) || next instanceof DedupGlobalStep)) {
      next = next.getNextStep();
    }
    return next instanceof RangeGlobalStep;
  }
}
