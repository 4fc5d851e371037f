package io.dorisgraph.internal.gremlin.strategy;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.value.Texts;
import java.util.Collection;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MeanGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MeanLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SumGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SumLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.AbstractStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.jspecify.annotations.Nullable;

/**
 * Has sum() and mean() name the value that is no number, which may be one among millions. They
 * still throw a ClassCastException, as on TinkerGraph.
 *
 * <p>The check is linked in before the step, but is not among the traversal's steps, so plans and
 * profiles do not show it. As a verification it comes after every strategy that links steps anew.
 */
public final class NumberCheckStrategy
    extends AbstractTraversalStrategy<TraversalStrategy.VerificationStrategy>
    implements TraversalStrategy.VerificationStrategy {
  private static final long serialVersionUID = 1L;

  private static final ImmutableMap<Class<?>, String> NAMES =
      ImmutableMap.of(
          SumGlobalStep.class, "sum()",
          SumLocalStep.class, "sum()",
          MeanGlobalStep.class, "mean()",
          MeanLocalStep.class, "mean()");

  @Override
  @SuppressWarnings("unchecked")
  public void apply(Traversal.Admin<?, ?> traversal) {
    for (Step<Object, ?> step : traversal.getSteps()) {
      String name = NAMES.get(step.getClass());
      if (name != null && step != traversal.getStartStep()) {
        step.setPreviousStep(new Check(step, name));
      }
    }
  }

  private static final class Check extends AbstractStep<Object, Object> {
    private static final long serialVersionUID = 1L;

    private final Step<?, Object> source;
    private final String name;
    private final boolean isLocal;

    Check(Step<Object, ?> step, String name) {
      super(step.getTraversal());
      this.source = step.getPreviousStep();
      this.name = name;
      this.isLocal = step instanceof SumLocalStep || step instanceof MeanLocalStep;
    }

    @Override
    public boolean hasNext() {
      return source.hasNext();
    }

    @Override
    public Traverser.Admin<Object> next() {
      return processNextStart();
    }

    @Override
    protected Traverser.Admin<Object> processNextStart() {
      Traverser.Admin<Object> traverser = source.next();
      if (!isLocal || traverser.get() instanceof String) {
        check(traverser.get());
      } else if (traverser.get() instanceof Collection<?> members) {
        members.forEach(this::check);
      }
      return traverser;
    }

    private void check(@Nullable Object value) {
      if (value != null && !(value instanceof Number)) {
        throw new ClassCastException(
            "%s takes numbers, but met %s"
                .formatted(
                    name,
                    (value instanceof String ? "the text " : "") + Texts.quote(value.toString())));
      }
    }
  }
}
