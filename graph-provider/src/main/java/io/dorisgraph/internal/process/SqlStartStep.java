package io.dorisgraph.internal.process;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.util.FastNoSuchElementException;

/** The run that starts a traversal: one statement. */
final class SqlStartStep extends SqlStep {
  private static final long serialVersionUID = 1L;

  private boolean done;

  SqlStartStep(Traversal.Admin<?, ?> traversal, Run run) {
    super(traversal, run);
  }

  @Override
  Iterator<Traverser.Admin<Object>> nextResults() {
    if (done) {
      throw FastNoSuchElementException.instance();
    }
    done = true;
    long commit = run.workspace().store().lastCommit();
    Optional<Results> results = execute(List.of());
    if (results.isEmpty()) {
      return inJvm(List.of());
    }
    SideEffectQuery.defer(traversal, steps(), run, commit);
    return results.get().asNewTraversers();
  }

  @Override
  public void reset() {
    super.reset();
    done = false;
  }
}
