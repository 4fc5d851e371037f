package io.dorisgraph.internal.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElseGet;

import com.google.common.collect.Iterators;
import com.google.common.primitives.UnsignedBytes;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.End;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.VertexRow;
import io.dorisgraph.internal.store.read.ElementCursor;
import io.dorisgraph.internal.util.Lookahead;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.Ids;
import io.dorisgraph.internal.value.StoredProperty;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONMapper;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONVersion;
import org.apache.tinkerpop.shaded.jackson.core.JsonGenerator;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.apache.tinkerpop.shaded.jackson.databind.SerializationFeature;
import org.jspecify.annotations.Nullable;

/**
 * Writes GraphSON 3: each vertex on a line, with its edges in both directions. The vertices and the
 * edges by either end arrive sorted, and are merged, so no vertex's edges are ever held.
 */
final class GraphSonExport {
  private static final ObjectMapper TYPED =
      GraphSONMapper.build()
          .version(GraphSONVersion.V3_0)
          .addDefaultXModule(true)
          .create()
          .createMapper()
          .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE);

  /** The order of the engines. */
  private static final Comparator<String> BY_BYTES =
      Comparator.comparing(id -> id.getBytes(UTF_8), UnsignedBytes.lexicographicalComparator());

  private final Destination destination;
  private final ExportWarnings warnings;

  GraphSonExport(Destination destination, ExportWarnings warnings) {
    this.destination = destination;
    this.warnings = warnings;
  }

  void write(Elements elements) throws IOException {
    try (OutputStream file = destination.open();
        JsonGenerator json = TYPED.createGenerator(file).setRootValueSeparator(null);
        ElementCursor all = elements.sorted(Entity.VERTEX, Field.ID);
        ElementCursor byTarget =
            elements.sorted(Entity.EDGE, Field.TARGET_ID, Field.LABEL, Field.ID);
        ElementCursor bySource =
            elements.sorted(Entity.EDGE, Field.SOURCE_ID, Field.LABEL, Field.ID)) {
      Lookahead<ElementRow> vertices = new Lookahead<>(all.rows());
      Side in =
          new Side("inE", "outV", EdgeRow::target, EdgeRow::source, edges(byTarget), edge -> {});
      Side out =
          new Side(
              "outE", "inV", EdgeRow::source, EdgeRow::target, edges(bySource), elements::count);
      while (vertices.hasNext() || in.edges().hasNext() || out.edges().hasNext()) {
        ElementRow vertex = next(vertices, List.of(in, out));
        json.writeStartObject();
        json.writeStringField("id", vertex.id());
        json.writeStringField("label", vertex.label());
        writeEdges(json, vertex.id(), in);
        writeEdges(json, vertex.id(), out);
        writeProperties(json, vertex);
        json.writeEndObject();
        json.writeRaw('\n');
        elements.count(vertex);
      }
    }
  }

  /** The edges in one direction, by their near end. */
  private record Side(
      String field,
      String farField,
      Function<EdgeRow, End> near,
      Function<EdgeRow, End> far,
      Lookahead<EdgeRow> edges,
      Consumer<EdgeRow> written) {
    boolean isAt(String vertexId) {
      return edges.nextIs(edge -> near.apply(edge).id().equals(vertexId));
    }
  }

  private static Lookahead<EdgeRow> edges(ElementCursor cursor) {
    return new Lookahead<>(Iterators.transform(cursor.rows(), EdgeRow.class::cast));
  }

  /** The next vertex that has a row, unless an end that has none comes first. */
  private static ElementRow next(Lookahead<ElementRow> vertices, List<Side> sides) {
    return sides.stream()
        .filter(side -> side.edges().hasNext())
        .map(side -> side.near().apply(side.edges().peek()))
        .filter(end -> !vertices.hasNext() || BY_BYTES.compare(end.id(), vertices.peek().id()) < 0)
        .min(Comparator.comparing(End::id, BY_BYTES))
        .<ElementRow>map(end -> new VertexRow(end.id(), end.label(), Attributes.NONE, 0))
        .orElseGet(vertices::next);
  }

  private void writeEdges(JsonGenerator json, String vertexId, Side side) throws IOException {
    if (!side.isAt(vertexId)) {
      return;
    }
    json.writeObjectFieldStart(side.field());
    while (side.isAt(vertexId)) {
      String label = side.edges().peek().label();
      json.writeArrayFieldStart(label);
      while (side.isAt(vertexId) && side.edges().peek().label().equals(label)) {
        EdgeRow edge = side.edges().next();
        json.writeStartObject();
        json.writeStringField("id", edge.id());
        json.writeStringField(side.farField(), side.far().apply(edge).id());
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        edge.attributes().asMap().forEach((key, one) -> values.put(key, one.get(0).value()));
        writeValues(json, values);
        json.writeEndObject();
        side.written().accept(edge);
      }
      json.writeEndArray();
    }
    json.writeEndObject();
  }

  private void writeProperties(JsonGenerator json, ElementRow vertex) throws IOException {
    json.writeObjectFieldStart("properties");
    for (Map.Entry<String, List<StoredProperty>> each : vertex.attributes().asMap().entrySet()) {
      json.writeArrayFieldStart(each.getKey());
      for (StoredProperty property : each.getValue()) {
        json.writeStartObject();
        json.writeStringField(
            "id",
            requireNonNullElseGet(property.id(), () -> Ids.ofProperty(vertex.id(), each.getKey())));
        json.writeObjectField("value", writable(each.getKey(), property.value()));
        writeValues(json, property.meta());
        json.writeEndObject();
      }
      json.writeEndArray();
    }
    json.writeEndObject();
  }

  private void writeValues(JsonGenerator json, Map<String, @Nullable Object> values)
      throws IOException {
    if (!values.isEmpty()) {
      json.writeObjectFieldStart("properties");
      for (Map.Entry<String, @Nullable Object> each : values.entrySet()) {
        json.writeObjectField(each.getKey(), writable(each.getKey(), each.getValue()));
      }
      json.writeEndObject();
    }
  }

  /** GraphSON has one type for bytes. */
  private @Nullable Object writable(String key, @Nullable Object value) {
    if (value instanceof byte[] bytes) {
      warnings.note(key, "byte arrays became buffers");
      return ByteBuffer.wrap(bytes);
    } else if (value instanceof Collection<?> members) {
      Collection<@Nullable Object> copy =
          value instanceof Set ? new LinkedHashSet<>() : new ArrayList<>();
      members.forEach(member -> copy.add(writable(key, member)));
      return copy;
    } else if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
      map.forEach((name, member) -> copy.put(writable(key, name), writable(key, member)));
      return copy;
    }
    return value;
  }
}
