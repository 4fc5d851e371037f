package io.dorisgraph.internal.export;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.dorisgraph.internal.input.ColumnSyntax;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.value.FileProperties;
import java.io.IOException;
import java.util.function.UnaryOperator;

/**
 * Writes an object to a line: plain JSON, with an exact entry for each key where that loses
 * something.
 */
record JsonLinesExport(Destination destination) {
  private static final JsonMapper JSON =
      JsonMapper.builder().disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE).build();

  void write(Elements elements) throws IOException {
    LoadingCache<String, String> names =
        Caffeine.newBuilder().maximumSize(10_000).build(key -> ColumnSyntax.JSON.name(key, ""));
    try (JsonGenerator json =
        JSON.createGenerator(destination.open()).setRootValueSeparator(null)) {
      for (Entity entity : Entity.values()) {
        elements.forEach(
            entity,
            row -> {
              json.writeTree(object(row, names::get));
              json.writeRaw('\n');
            });
      }
    }
  }

  private static ObjectNode object(ElementRow row, UnaryOperator<String> names) {
    ObjectNode object = JSON.createObjectNode().put("~id", row.id()).put("~label", row.label());
    if (row instanceof EdgeRow edge) {
      object.put("~from", edge.source().id()).put("~to", edge.target().id());
    }
    return FileProperties.addTo(object, row.attributes(), names);
  }
}
