package io.dorisgraph.internal.gremlin.step;

import io.dorisgraph.internal.cancel.Interrupts;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.AbstractStep;

/**
 * Passes every traverser on, and ends a request that has been cancelled. TinkerPop looks for an
 * interrupt only while traversers flow. Yet printing or resetting nested steps can take twice as
 * long with each level, finding positions grows with the square of a traversal's length, and
 * numbering a step's branches with their cube. All of those call a method of each step.
 */
public final class CheckpointStep<S> extends AbstractStep<S, S> {
  private static final long serialVersionUID = 1L;

  public CheckpointStep(Traversal.Admin<?, ?> traversal) {
    super(traversal);
  }

  @Override
  protected Traverser.Admin<S> processNextStart() {
    return starts.next();
  }

  @Override
  public void setId(String id) {
    Interrupts.check();
    super.setId(id);
  }

  @Override
  @SuppressWarnings("rawtypes") // TinkerPop declares it so.
  public boolean equals(Step other, boolean compareIds) {
    Interrupts.check();
    return super.equals(other, compareIds);
  }

  @Override
  public void reset() {
    Interrupts.check();
    super.reset();
  }

  @Override
  public String toString() {
    Interrupts.check();
    return super.toString();
  }
}
