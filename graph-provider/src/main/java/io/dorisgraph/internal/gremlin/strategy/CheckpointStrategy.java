package io.dorisgraph.internal.gremlin.strategy;

import com.google.common.collect.Iterables;
import com.google.common.math.LongMath;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.gremlin.step.CheckpointStep;
import io.dorisgraph.internal.gremlin.step.Steps;
import io.dorisgraph.internal.structure.SourceStrategies;
import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.LoopTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.BranchStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.FilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.RepeatUnrollStrategy;

/**
 * Puts a {@link CheckpointStep} wherever TinkerPop could work for long without looking for an
 * interrupt. One in the body of a loop also keeps RepeatUnrollStrategy from copying it.
 *
 * <pre>
 * repeat(out()).times(3000)  ->  repeat(checkpoint, out()).times(3000)
 * not(not(... not(out())))   ->  not(not(... not(out()), checkpoint))
 * </pre>
 */
public final class CheckpointStrategy
    extends AbstractTraversalStrategy<TraversalStrategy.OptimizationStrategy>
    implements TraversalStrategy.OptimizationStrategy, SourceStrategies.Required {
  private static final long serialVersionUID = 1L;

  /** The most steps that unrolling may add to a traversal. */
  private static final int MAX_UNROLLED_STEPS = 1_000;

  private static final int HARMLESS_DEPTH = 8;
  private static final int HARMLESS_LENGTH = 200;
  private static final int HARMLESS_BRANCHES = 100;

  @Override
  public void apply(Traversal.Admin<?, ?> traversal) {
    if (traversal.isRoot()) {
      new Pass().visit(traversal, 0);
    }
  }

  @Override
  public Set<Class<? extends OptimizationStrategy>> applyPost() {
    return Set.of(RepeatUnrollStrategy.class);
  }

  /**
   * Strategies find a step's position by going through all before it, so one checkpoint will do.
   */
  static void guardIfLong(Traversal.Admin<?, ?> traversal) {
    List<Step<?, ?>> steps = Steps.of(traversal);
    if (steps.size() > HARMLESS_LENGTH) {
      // Filters stay beside the step that they narrow, if they can.
      int next =
          Iterables.indexOf(
              steps.subList(HARMLESS_LENGTH / 2, HARMLESS_LENGTH),
              step -> !(step instanceof FilterStep));
      addCheckpoint(traversal, HARMLESS_LENGTH / 2 + Math.max(next, 0));
    }
  }

  private static final class Pass {
    private long room = MAX_UNROLLED_STEPS;

    /** Gives how many steps the traversal has once its loops are unrolled. */
    @CanIgnoreReturnValue
    long visit(Traversal.Admin<?, ?> traversal, int depth) {
      long size = 0;
      for (int index = traversal.getSteps().size() - 1; index >= 0; index--) {
        Step<?, ?> step = Steps.of(traversal).get(index);
        List<? extends Traversal.Admin<?, ?>> children = Steps.children(step);
        long within = 0;
        for (Traversal.Admin<?, ?> child : children) {
          within += visit(child, depth + 1);
        }
        size += 1 + (step instanceof RepeatStep<?> loop ? unrolled(loop, within) : within);
        if (depth > HARMLESS_DEPTH && within > 0) {
          // TinkerPop resets a traversal's last step twice, and with it all that lies within.
          addCheckpoint(traversal, index + 1);
        }
        if (step instanceof BranchStep && children.size() > HARMLESS_BRANCHES) {
          ((BranchStep<?, ?, ?>) step)
              .getGlobalChildren()
              .forEach(branch -> addCheckpoint(branch, branch.getSteps().size() - 1));
        }
      }
      return size;
    }

    private long unrolled(RepeatStep<?> loop, long body) {
      if (!(loop.getUntilTraversal() instanceof LoopTraversal<?> times)
          || times.getMaxLoops() < 2
          || loop.getEmitTraversal() != null
          || loop.getRepeatTraversal() == null) {
        return body;
      }
      long added = LongMath.saturatedMultiply(body, times.getMaxLoops() - 1);
      if (added > room) {
        addCheckpoint(loop.getRepeatTraversal(), 0);
        return body;
      }
      room -= added;
      return body + added;
    }
  }

  private static void addCheckpoint(Traversal.Admin<?, ?> traversal, int index) {
    traversal.addStep(index, new CheckpointStep<>(traversal));
  }
}
