package io.dorisgraph.internal.gremlin;

import io.dorisgraph.internal.gremlin.step.StepKinds;
import io.dorisgraph.internal.gremlin.step.StepText;
import io.dorisgraph.internal.gremlin.step.Steps;
import io.dorisgraph.internal.gremlin.strategy.GraphSteps;
import io.dorisgraph.internal.options.Options;
import io.dorisgraph.internal.structure.PinnedRows;
import io.dorisgraph.internal.structure.Workspace;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.util.FastNoSuchElementException;

/**
 * Runs a small traversal in the JVM, on rows that {@link CachedReads} has gathered from the caches.
 */
final class CachedReadStep extends EnclosingStep {
  private static final long serialVersionUID = 1L;

  private final transient FragmentContext backend;
  private final transient Workspace workspace;
  private final transient Options options;
  private final transient PinnedRows rows;

  /** Shared with its clones: the rows are good for one run. */
  private final AtomicBoolean isSpent = new AtomicBoolean();

  private boolean done;

  private CachedReadStep(
      Traversal.Admin<?, ?> root,
      FragmentContext backend,
      Workspace workspace,
      Options options,
      PinnedRows rows) {
    super(root);
    this.backend = backend;
    this.workspace = workspace;
    this.options = options;
    this.rows = rows;
  }

  /** Takes the place of all the traversal's steps, which start at vertices of known ids. */
  static void replace(
      Traversal.Admin<?, ?> root,
      FragmentContext backend,
      Workspace workspace,
      Options options,
      PinnedRows rows) {
    GraphSteps.bindStart(root, rows::vertices);
    new CachedReadStep(root, backend, workspace, options, rows)
        .enclose(0, List.copyOf(Steps.of(root).subList(0, StepKinds.epilogueStart(root))));
  }

  @Override
  Iterator<Traverser.Admin<Object>> nextResults() {
    if (done) {
      throw FastNoSuchElementException.instance();
    }
    done = true;
    return isSpent.getAndSet(true)
        ? Rerun.of(traversal, steps(), backend, workspace, options).getEndStep()
        : inJvm(List.of());
  }

  @Override
  protected Traverser.Admin<Object> processNextStart() {
    return rows.during(super::processNextStart);
  }

  @Override
  public void reset() {
    super.reset();
    done = false;
  }

  @Override
  public String toString() {
    return "CachedReadStep(" + StepText.of(steps()) + ")";
  }
}
