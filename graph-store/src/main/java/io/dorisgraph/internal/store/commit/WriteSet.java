package io.dorisgraph.internal.store.commit;

import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.End;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.VertexRow;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The elements of one world that some changes write, and the ends that their new edges need. */
record WriteSet(
    Set<String> vertices, Set<String> edges, Set<String> removedVertices, Set<End> ends) {

  static WriteSet of(List<Change> changes) {
    WriteSet writeSet =
        new WriteSet(new HashSet<>(), new HashSet<>(), new HashSet<>(), new HashSet<>());
    for (Change change : changes) {
      (change.entity() == Entity.VERTEX ? writeSet.vertices : writeSet.edges).add(change.id());
      if (change.removed().orElse(null) instanceof VertexRow vertex) {
        writeSet.removedVertices.add(vertex.id());
      }
      if (change.added().orElse(null) instanceof EdgeRow edge) {
        writeSet.ends.addAll(List.of(edge.source(), edge.target()));
      }
    }
    return writeSet;
  }

  /** Whether it would matter which of the two is written first. */
  boolean overlaps(WriteSet other) {
    return !Collections.disjoint(vertices, other.vertices)
        || !Collections.disjoint(edges, other.edges)
        || other.ends.stream().anyMatch(end -> removedVertices.contains(end.id()))
        || (!other.removedVertices.isEmpty()
            && ends.stream().anyMatch(end -> other.removedVertices.contains(end.id())));
  }

  void addAll(WriteSet other) {
    vertices.addAll(other.vertices);
    edges.addAll(other.edges);
    removedVertices.addAll(other.removedVertices);
    ends.addAll(other.ends);
  }
}
