package io.dorisgraph.internal.executor.function;

import io.dorisgraph.internal.executor.runtime.EdgeRef;
import io.dorisgraph.internal.executor.runtime.Elements;
import io.dorisgraph.internal.executor.runtime.Retreat;
import io.dorisgraph.internal.graphindex.Cell;
import io.dorisgraph.internal.graphindex.EdgeTable;
import io.dorisgraph.internal.graphindex.IndexPart;
import io.dorisgraph.internal.graphindex.PropertyColumn;
import io.dorisgraph.internal.graphindex.Snapshot;
import io.dorisgraph.internal.value.StoredProperty;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one key of vertices and edges: from its columns, and where those cannot say, from rows. */
public final class KeyReader {
  private final Snapshot snapshot;
  private final String key;
  private final @Nullable PropertyColumn ofVertices;
  private @Nullable EdgeTable lastTable;
  private @Nullable PropertyColumn ofLastTable;

  public KeyReader(Snapshot snapshot, String key) {
    this.snapshot = snapshot;
    this.key = key;
    this.ofVertices = snapshot.vertices().column(key);
  }

  public PropertyColumn vertexColumn() {
    if (ofVertices == null) {
      throw new Retreat(IndexPart.VERTICES.column(key));
    }
    return ofVertices;
  }

  /** A plain value, or a {@link Cell}. */
  public Object cell(@Nullable Object element) {
    if (!(element instanceof EdgeRef edge)) {
      int vertex = Elements.vertex(element);
      return vertexColumn().get(vertex);
    }
    if (edge.table() != lastTable) {
      lastTable = edge.table();
      ofLastTable = edge.table().column(key);
    }
    if (ofLastTable == null) {
      throw new Retreat(IndexPart.edges(edge.table().label()).column(key));
    }
    return ofLastTable.get(edge.number());
  }

  /** The element's one value, or {@link Cell#MISSING}. */
  public @Nullable Object single(@Nullable Object element) {
    Object cell = cell(element);
    if (cell != Cell.IN_ROW) {
      return cell == Cell.NULL ? null : cell;
    }
    List<StoredProperty> all = fromRow(element);
    if (all.size() > 1) {
      throw Retreat.unexpectedValue();
    }
    return all.get(0).value();
  }

  public static List<@Nullable Object> values(List<StoredProperty> properties) {
    List<@Nullable Object> values = new ArrayList<>(properties.size());
    properties.forEach(property -> values.add(property.value()));
    return values;
  }

  public List<StoredProperty> fromRow(@Nullable Object element) {
    return Elements.row(snapshot, element).attributes().get(key);
  }
}
