package io.dorisgraph.internal.language;

import io.dorisgraph.internal.cancel.Interrupts;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.DefaultGraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;

/**
 * A child traversal of a script or of bytecode. TinkerPop prints and resets children before any
 * strategy runs, for an error message or for {@code explain()}, and that can take twice as long
 * with each level. It is public because bytecode is translated by reflection.
 */
public final class InterruptibleTraversal<S, E> extends DefaultGraphTraversal<S, E> {
  private static final long serialVersionUID = 1L;

  private InterruptibleTraversal() {}

  /** Stands for {@code __.start()}. */
  public static <S> GraphTraversal<S, S> start() {
    return new InterruptibleTraversal<>();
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
