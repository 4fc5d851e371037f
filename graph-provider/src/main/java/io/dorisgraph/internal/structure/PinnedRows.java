package io.dorisgraph.internal.structure;

import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import java.util.Iterator;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/**
 * All the rows that one small traversal reads, as of one commit. Its elements read these and not
 * the caches, which another thread's commit may change between two of its steps.
 */
public final class PinnedRows {
  private final Workspace workspace;
  private final Map<Prefetcher.Key, Prefetcher.Fetched> rows;
  private final long transaction;
  private final PrefetchBatch prefetchBatch;
  private boolean isRunning;

  PinnedRows(Workspace workspace, Map<Prefetcher.Key, Prefetcher.Fetched> rows) {
    this.workspace = workspace;
    this.rows = rows;
    this.transaction = workspace.transaction().number();
    this.prefetchBatch = PrefetchBatch.holding(this, this::everyVertex);
  }

  public Iterator<Vertex> vertices(Object[] ids) {
    return IdArguments.of(Entity.VERTEX, ids).stream()
        .flatMap(id -> workspace.find(Entity.VERTEX, id, prefetchBatch).stream())
        .map(Vertex.class::cast)
        .iterator();
  }

  /** Runs steps of the traversal. Outside this, a vertex gives the edges that it has by then. */
  public <R> R during(Supplier<R> steps) {
    isRunning = true;
    try {
      return steps.get();
    } finally {
      isRunning = false;
    }
  }

  /** An element that the traversal has returned keeps its version until the transaction ends. */
  Prefetcher.@Nullable Fetched get(Prefetcher.Key key) {
    boolean applies =
        isRunning
            || (key.lookup().field() == Field.ID
                && workspace.transaction().number() == transaction);
    return applies ? rows.get(key) : null;
  }

  private PrefetchBatch everyVertex() {
    PrefetchBatch all = new PrefetchBatch();
    rows.keySet().forEach(key -> all.add(Entity.VERTEX, key.id()));
    return all;
  }
}
