package io.dorisgraph.internal.structure;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.End;
import io.dorisgraph.internal.row.VertexRow;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.StoredProperty;
import io.dorisgraph.internal.value.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** What another language needs of an element, and TinkerPop's API lacks. */
public final class StoredRows {
  private StoredRows() {}

  public static Attributes attributes(Element element) {
    if (element instanceof DorisElement stored) {
      return stored.attributes();
    }
    // A search's hit is a copy, without its embedding.
    return Attributes.of(
        Streams.stream(element.properties())
            .collect(
                groupingBy(
                    Property::key,
                    LinkedHashMap::new,
                    mapping(each -> StoredProperty.of(each.value()), toList()))));
  }

  /**
   * Replaces a vertex by one with another label. Its edges name that label, so they are written
   * anew. All keep their ids and properties.
   *
   * @return the new vertex and its edges
   */
  public static List<Element> relabel(Vertex given, String label) {
    DorisVertex vertex = (DorisVertex) given;
    Workspace workspace = vertex.workspace;
    List<ElementRow> rows =
        Lists.newArrayList(
            new VertexRow(
                vertex.id(),
                Texts.checkName("label", label),
                vertex.existingRow().attributes(),
                ElementRow.UNCOMMITTED));
    UnaryOperator<End> relabelled =
        end -> end.id().equals(vertex.id()) ? new End(end.id(), label) : end;
    for (Edge edge : ImmutableSet.copyOf(vertex.edges(Direction.BOTH))) {
      EdgeRow row = (EdgeRow) ((DorisEdge) edge).existingRow();
      rows.add(
          new EdgeRow(
              row.id(),
              row.label(),
              relabelled.apply(row.source()),
              relabelled.apply(row.target()),
              row.attributes(),
              ElementRow.UNCOMMITTED));
    }
    vertex.remove();
    rows.forEach(row -> workspace.replace(null, row));
    return new ElementBatch(workspace, workspace.readTime()).all(rows);
  }
}
