package io.dorisgraph.internal.gremlin;

import com.google.common.collect.Iterators;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/**
 * A fragment that begins with a hop, after a step in the JVM: one statement for each batch of
 * vertices.
 */
final class SqlHopStep extends SqlStep {
  private static final long serialVersionUID = 1L;
  private static final int MAX_BATCH = 1_000;
  private static final int GROWTH = 10;

  /** Batches start small, since the first result may be all that is wanted of a long search. */
  private int batchSize = 1;

  SqlHopStep(Traversal.Admin<?, ?> traversal, Fragment fragment) {
    super(traversal, fragment);
  }

  @Override
  Iterator<Traverser.Admin<Object>> nextResults() {
    List<Traverser.Admin<Object>> batch = new ArrayList<>(List.of(starts.next()));
    while (batch.size() < batchSize && starts.hasNext()) {
      batch.add(starts.next());
    }
    batchSize = Math.min(batchSize * GROWTH, MAX_BATCH);
    if (!batch.stream().allMatch(traverser -> fragment().workspace().owns(traverser.get()))) {
      return inJvm(batch);
    }
    return execute(
            batch.stream().map(traverser -> ((Vertex) traverser.get()).id().toString()).toList())
        .map(
            results ->
                Iterators.transform(results, row -> results.follow(batch.get(row.origin()), row)))
        .orElseGet(() -> inJvm(batch));
  }

  @Override
  public void reset() {
    super.reset();
    batchSize = 1;
  }
}
