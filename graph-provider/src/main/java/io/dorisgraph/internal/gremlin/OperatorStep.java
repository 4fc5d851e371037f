package io.dorisgraph.internal.gremlin;

import io.dorisgraph.internal.gremlin.step.StepText;
import java.util.Iterator;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.util.FastNoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Within a {@link MemoryStep}, the first steps: those that the operators have run before the others
 * begin.
 */
final class OperatorStep extends EnclosingStep {
  private static final long serialVersionUID = 1L;

  /** Null if the steps are to run themselves. */
  private transient @Nullable Iterator<Traverser.Admin<Object>> results;

  private boolean done;

  OperatorStep(Traversal.Admin<?, ?> traversal) {
    super(traversal);
  }

  void setResults(@Nullable Iterator<Traverser.Admin<Object>> given) {
    results = given;
  }

  @Override
  Iterator<Traverser.Admin<Object>> nextResults() {
    if (done) {
      throw FastNoSuchElementException.instance();
    }
    done = true;
    return results == null ? inJvm(List.of()) : results;
  }

  @Override
  public void reset() {
    super.reset();
    done = false;
  }

  @Override
  public String toString() {
    return "OperatorStep(" + StepText.of(steps()) + ")";
  }
}
