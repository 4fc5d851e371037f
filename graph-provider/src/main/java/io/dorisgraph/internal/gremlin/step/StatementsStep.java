package io.dorisgraph.internal.gremlin.step;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.context.QueryContext;
import io.dorisgraph.internal.context.Trace;
import io.dorisgraph.internal.structure.Workspace;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.Profiling;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.ProfileSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.AbstractStep;
import org.apache.tinkerpop.gremlin.process.traversal.util.MutableMetrics;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalMetrics;
import org.jspecify.annotations.Nullable;

/** Stands before {@code profile()}, and lists there each statement with its rows and its time. */
public final class StatementsStep extends AbstractStep<Object, Object> implements Profiling {
  private static final long serialVersionUID = 1L;

  private transient Trace trace = new Trace();
  private transient @Nullable MutableMetrics metrics;

  private StatementsStep(Traversal.Admin<?, ?> traversal) {
    super(traversal);
  }

  /** Gives whether the traversal has a profile. */
  @CanIgnoreReturnValue
  public static boolean addToProfile(Traversal.Admin<?, ?> traversal) {
    var profile =
        TraversalHelper.getFirstStepOfAssignableClass(ProfileSideEffectStep.class, traversal);
    profile.ifPresent(
        step ->
            traversal.addStep(
                TraversalHelper.stepIndex(step, traversal), new StatementsStep(traversal)));
    return profile.isPresent();
  }

  @Override
  public void setMetrics(MutableMetrics own) {
    metrics = own;
  }

  @Override
  protected Traverser.Admin<Object> processNextStart() {
    if (!QueryContext.traced(trace, starts::hasNext)) {
      report();
    }
    return starts.next();
  }

  @Override
  public void reset() {
    super.reset();
    trace = new Trace();
  }

  private void report() {
    MutableMetrics own = metrics;
    for (Trace.Entry entry : own == null ? List.<Trace.Entry>of() : trace.entries()) {
      int number = requireNonNull(own).getNested().size() + 1;
      MutableMetrics statement = new MutableMetrics(getId() + number, "Statement " + number);
      statement.setCount(TraversalMetrics.ELEMENT_COUNT_ID, entry.rows());
      statement.setDuration(entry.nanos(), TimeUnit.NANOSECONDS);
      statement.setAnnotation(
          "sql", Workspace.of(getTraversal().getGraph().orElseThrow()).redact(entry.sql()));
      if (entry.isCached()) {
        statement.setAnnotation("rows", "from the cache");
      }
      own.addNested(statement);
    }
    trace = new Trace();
  }
}
