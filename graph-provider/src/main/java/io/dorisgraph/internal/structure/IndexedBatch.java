package io.dorisgraph.internal.structure;

import com.google.common.base.Suppliers;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the elements of one traversal on the graph index have in common. While it runs they read its
 * snapshot. Afterwards they hold no snapshot, and fetch what they lack together.
 */
final class IndexedBatch {
  /** A traversal that streams may meet any number of elements. */
  private static final int MAX_MEMBERS = 250_000;

  final PrefetchBatch prefetchBatch = new PrefetchBatch(this);

  /** Null between two results. */
  @Nullable IndexedWorld running;

  private final List<String> vertices = new ArrayList<>();
  private final List<String> edges = new ArrayList<>();
  private final Supplier<PrefetchBatch> members = Suppliers.memoize(PrefetchBatch::new);

  synchronized void note(ElementRow row) {
    if (vertices.size() >= MAX_MEMBERS) {
      return;
    } else if (row instanceof EdgeRow edge) {
      edges.add(edge.id());
      Collections.addAll(vertices, edge.source().id(), edge.target().id());
    } else {
      vertices.add(row.id());
    }
  }

  /** The elements so far, which are sorted into blocks only if one of them has to be fetched. */
  synchronized PrefetchBatch members() {
    vertices.forEach(id -> members.get().add(Entity.VERTEX, id));
    edges.forEach(id -> members.get().add(Entity.EDGE, id));
    vertices.clear();
    edges.clear();
    return members.get();
  }
}
