package io.dorisgraph.internal.structure;

import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the elements of one traversal on the graph index have in common. They read its snapshot for
 * as long as they may, and afterwards fetch what they lack together.
 */
final class IndexedBatch {
  /** A traversal that streams may meet any number of elements. */
  private static final int MAX_MEMBERS = 250_000;

  final PrefetchBatch prefetchBatch = new PrefetchBatch(this);

  /** The traversal holds it. An element that a caller keeps must not keep a whole snapshot. */
  private final WeakReference<IndexedWorld> world;

  private final List<String> vertices = new ArrayList<>();
  private final List<String> edges = new ArrayList<>();
  private @Nullable PrefetchBatch members;

  IndexedBatch(IndexedWorld world) {
    this.world = new WeakReference<>(world);
  }

  @Nullable IndexedWorld world() {
    return world.get();
  }

  synchronized void noteVertex(String id) {
    if (vertices.size() < MAX_MEMBERS) {
      vertices.add(id);
    }
  }

  synchronized void note(ElementRow row) {
    if (!(row instanceof EdgeRow edge)) {
      noteVertex(row.id());
    } else if (vertices.size() < MAX_MEMBERS) {
      edges.add(edge.id());
      Collections.addAll(vertices, edge.source().id(), edge.target().id());
    }
  }

  /** The elements so far, which are sorted into blocks only if one of them has to be fetched. */
  synchronized PrefetchBatch members() {
    PrefetchBatch all = members == null ? new PrefetchBatch() : members;
    vertices.forEach(id -> all.add(Entity.VERTEX, id));
    edges.forEach(id -> all.add(Entity.EDGE, id));
    vertices.clear();
    edges.clear();
    members = all;
    return all;
  }
}
