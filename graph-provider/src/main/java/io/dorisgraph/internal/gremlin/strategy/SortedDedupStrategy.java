package io.dorisgraph.internal.gremlin.strategy;

import io.dorisgraph.internal.gremlin.step.Steps;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.step.PathProcessor;
import org.apache.tinkerpop.gremlin.process.traversal.step.Scoping;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.DedupGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.FilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.LoopsStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.NoOpBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.OrderGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SackStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.IdentityStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.FilterRankingStrategy;

/**
 * Keeps {@code dedup()} after the {@code order()} that decides which traverser it keeps.
 * FilterRankingStrategy would swap the two, and so keep any one of each group and not the first.
 *
 * <pre>
 * order().by('age').dedup().by('town')  ->  order().by('age').barrier().dedup().by('town')
 * </pre>
 */
public final class SortedDedupStrategy
    extends AbstractTraversalStrategy<TraversalStrategy.OptimizationStrategy>
    implements TraversalStrategy.OptimizationStrategy {
  private static final long serialVersionUID = 1L;

  @Override
  public void apply(Traversal.Admin<?, ?> traversal) {
    OrderGlobalStep<?, ?> order = null;
    for (int index = 0; index < traversal.getSteps().size(); index++) {
      Step<?, ?> step = Steps.of(traversal).get(index);
      if (step instanceof OrderGlobalStep<?, ?> sorting) {
        order = sorting;
      } else if (order != null
          && step instanceof DedupGlobalStep<?> dedup
          && (mergesUnequalObjects(dedup) || readsHistory(order))) {
        traversal.addStep(index, new NoOpBarrierStep<>(traversal));
        order = null;
      } else if (!(step instanceof FilterStep || step instanceof IdentityStep)) {
        order = null;
      }
    }
  }

  @Override
  public Set<Class<? extends OptimizationStrategy>> applyPost() {
    return Set.of(FilterRankingStrategy.class);
  }

  private static boolean mergesUnequalObjects(DedupGlobalStep<?> dedup) {
    return !dedup.getLocalChildren().isEmpty() || !dedup.getScopeKeys().isEmpty();
  }

  /** Whether two traversers at the same object may sort apart. */
  private static boolean readsHistory(OrderGlobalStep<?, ?> order) {
    return Steps.anyWithin(
        order,
        step ->
            step instanceof Scoping
                || step instanceof PathProcessor
                || step instanceof SackStep
                || step instanceof LoopsStep);
  }
}
