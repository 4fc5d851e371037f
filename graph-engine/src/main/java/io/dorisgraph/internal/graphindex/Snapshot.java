package io.dorisgraph.internal.graphindex;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.layout.WriterPolicy;
import io.dorisgraph.internal.plan.Direction;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.End;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.VertexRow;
import io.dorisgraph.internal.value.Attributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The parts of a world that have been built, all as of one commit. It never changes. */
public final class Snapshot {
  /** A table is compacted once it has this many changes, and one for every so many elements. */
  private static final int MIN_CHANGES = 500;

  private static final int ELEMENTS_PER_CHANGE = 100;

  /** What even an empty table or column takes. */
  private static final long PART_BYTES = 1_000;

  private final WriterPolicy writers;
  private final VertexTable vertices;
  private final ImmutableSortedMap<String, EdgeTable> edges;

  /** Whether a label without a table has no edges. */
  private final boolean hasAllLabels;

  Snapshot(
      WriterPolicy writers,
      VertexTable vertices,
      Map<String, EdgeTable> edges,
      boolean hasAllLabels) {
    this.writers = writers;
    this.vertices = vertices;
    this.edges = ImmutableSortedMap.copyOf(edges);
    this.hasAllLabels = hasAllLabels;
  }

  public VertexTable vertices() {
    return vertices;
  }

  /** The tables of these labels, or of all if none is given. They must have been built. */
  public Collection<EdgeTable> edges(Set<String> labels) {
    if (labels.isEmpty()) {
      return edges.values();
    }
    List<EdgeTable> tables = new ArrayList<>(labels.size());
    for (String label : labels) {
      EdgeTable table = edges.get(label);
      if (table != null) {
        tables.add(table);
      }
    }
    return Collections.unmodifiableList(tables);
  }

  /** The lists that a hop over these labels reads, or over all if none is given. */
  public Adjacency[] lists(Set<String> labels, Direction direction) {
    return Adjacency.of(edges(labels), direction);
  }

  public boolean has(IndexPart part) {
    if (part.entity() == Entity.VERTEX) {
      return vertices.properties().has(part);
    }
    if (part.isOfAllEdges()) {
      return hasAllLabels
          && edges.values().stream().allMatch(table -> table.properties().has(part));
    }
    EdgeTable table = edges.get(part.label());
    return table == null ? hasAllLabels : table.properties().has(part);
  }

  public boolean hasAll(Collection<IndexPart> parts) {
    for (IndexPart part : parts) {
      if (!has(part)) {
        return false;
      }
    }
    return true;
  }

  /** Whether a table whose rows it holds lacks some of them, for their size. */
  public boolean lacksRows() {
    return vertices.properties().lacksRows()
        || edges.values().stream().anyMatch(table -> table.properties().lacksRows());
  }

  /** Takes null for the table of a vertex. */
  public boolean hasRow(@Nullable EdgeTable table, int element) {
    return (table == null ? vertices.properties() : table.properties()).hasRow(element);
  }

  /** Null if its row is not held. */
  public @Nullable VertexRow row(int vertex) {
    PropertyStore.Version row = vertices.properties().row(vertex, writers);
    return row == null
        ? null
        : new VertexRow(
            vertices.id(vertex), vertices.label(vertex), row.attributes(), row.commit());
  }

  /** Null if its row is not held. */
  public @Nullable EdgeRow row(EdgeTable table, int edge) {
    PropertyStore.Version row = table.properties().row(edge, writers);
    return row == null ? null : row(table, edge, row);
  }

  /**
   * A row that only names the edge and its ends. It counts as uncommitted, so that nobody keeps it.
   */
  public EdgeRow withoutProperties(EdgeTable table, int edge) {
    return row(table, edge, new PropertyStore.Version(Attributes.NONE, ElementRow.UNCOMMITTED));
  }

  /**
   * The snapshot after some changes, of which there is at most one to each element. It does no harm
   * if a part shows some of them already.
   */
  public Snapshot after(List<Change> changes, long commit) {
    VertexTable newVertices = vertices;
    ListMultimap<String, EdgeRow> removed = ArrayListMultimap.create();
    ListMultimap<String, EdgeRow> written = ArrayListMultimap.create();
    for (Change change : changes) {
      if (change.entity() == Entity.VERTEX) {
        newVertices = newVertices.with(change, commit);
        continue;
      }
      change.removed().ifPresent(row -> removed.put(row.label(), (EdgeRow) row));
      if (change.after() instanceof EdgeRow row) {
        written.put(row.label(), row);
      }
    }
    Map<String, EdgeTable> newEdges = new HashMap<>(edges);
    for (String label : Sets.union(removed.keySet(), written.keySet())) {
      EdgeTable table =
          hasAllLabels && !edges.containsKey(label)
              ? new EdgeTable.Builder(label).build(vertices)
              : edges.get(label);
      if (table != null) {
        newEdges.put(
            label, table.with(removed.get(label), written.get(label), commit, vertices.ids()));
      }
    }
    return new Snapshot(writers, newVertices, newEdges, hasAllLabels);
  }

  Snapshot withVertices(VertexTable others) {
    return new Snapshot(writers, others, edges, hasAllLabels);
  }

  /** Adds or replaces tables. The flag says that each label with edges then has one. */
  Snapshot withEdges(Collection<EdgeTable> tables, boolean areAll) {
    Map<String, EdgeTable> all = new HashMap<>(edges);
    tables.forEach(table -> all.put(table.label(), table));
    // Reading edges may have numbered vertices that later commits add.
    return new Snapshot(writers, vertices.withLatestIds(), all, hasAllLabels || areAll);
  }

  /** Takes any of its {@link #parts} but the vertices themselves. */
  Snapshot without(IndexPart part) {
    EdgeTable table = edges.get(part.label());
    if (part.entity() == Entity.VERTEX) {
      return withVertices(vertices.with(vertices.properties().without(part)));
    } else if (table != null && part.kind() != IndexPart.Kind.STRUCTURE) {
      return withEdges(List.of(table.with(table.properties().without(part))), false);
    }
    return new Snapshot(
        writers, vertices, Maps.filterKeys(edges, label -> !label.equals(part.label())), false);
  }

  /** Each table's structure comes after the parts that rest on it. */
  List<IndexPart> parts() {
    List<IndexPart> parts = new ArrayList<>();
    edges.forEach(
        (label, table) -> {
          table.properties().parts(IndexPart.edges(label)).forEach(parts::add);
          parts.add(IndexPart.edges(label));
        });
    vertices.properties().parts(IndexPart.VERTICES).forEach(parts::add);
    parts.add(IndexPart.VERTICES);
    return parts;
  }

  boolean needsCompaction() {
    return verticesNeedCompaction() || edges.values().stream().anyMatch(Snapshot::needsCompaction);
  }

  /** Folds the changes into new arrays, in the tables that have many. */
  Snapshot compacted() {
    return new Snapshot(
        writers,
        verticesNeedCompaction() ? vertices.compacted() : vertices,
        Maps.transformValues(
            edges, table -> needsCompaction(table) ? table.compacted(vertices.end()) : table),
        hasAllLabels);
  }

  /** Whether most ids are those of vertices that are gone, or that were never committed. */
  boolean isMostlyGarbage() {
    return vertices.ids().size() > 2L * vertices.count() + 100L * MIN_CHANGES;
  }

  long bytes() {
    return PART_BYTES * (edges.size() + vertices.properties().columns().size())
        + vertices.bytes()
        + edges.values().stream().mapToLong(EdgeTable::bytes).sum();
  }

  private boolean verticesNeedCompaction() {
    return areMany(vertices.changeCount(), vertices.count());
  }

  private static boolean needsCompaction(EdgeTable table) {
    return areMany(table.changeCount(), table.count());
  }

  private static boolean areMany(int changes, int elements) {
    return changes > Math.max(MIN_CHANGES, elements / ELEMENTS_PER_CHANGE);
  }

  private EdgeRow row(EdgeTable table, int edge, PropertyStore.Version version) {
    return new EdgeRow(
        table.id(edge),
        table.label(),
        end(table.source(edge)),
        end(table.target(edge)),
        version.attributes(),
        version.commit());
  }

  private End end(int vertex) {
    return new End(vertices.id(vertex), vertices.label(vertex));
  }
}
